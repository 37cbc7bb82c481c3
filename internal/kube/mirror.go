package kube

import (
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"
)

// mirror is a reflector's store that keeps only a T of each object, and nothing of
// one that converts to the zero T. Its caches' lock guards it.
type mirror[T any] struct {
	table[T]
	caches  *caches
	example runtime.Object
	convert func(object) T
	changed changes
	// version is the resource version up to which it shows every change.
	version string
	synced  bool
}

type object interface {
	runtime.Object
	metav1.Object
}

func newMirror[O object, T any](c *caches, convert func(O) T) *mirror[T] {
	var example O
	m := &mirror[T]{caches: c, example: example, convert: func(o object) T { return convert(o.(O)) }}
	c.changes = append(c.changes, &m.changed)
	return m
}

func (m *mirror[T]) Add(item any) error { return m.Update(item) }

// Update keeps the old value if the new one is equal to it.
func (m *mirror[T]) Update(item any) error {
	m.caches.mu.Lock()
	defer m.caches.mu.Unlock()
	o := item.(object)
	m.version = o.GetResourceVersion()
	name, value := cache.MetaObjectToName(o), m.convert(o)
	switch old := m.get(name.Namespace, name.Name); {
	case reflect.ValueOf(value).IsZero():
		m.drop(name)
	case old == nil:
		name.Namespace = intern(name.Namespace)
		m.add(name, value)
		m.note(name)
	case !reflect.DeepEqual(*old, value):
		*old = value
		m.note(name)
	}
	return nil
}

func (m *mirror[T]) Delete(item any) error {
	m.caches.mu.Lock()
	defer m.caches.mu.Unlock()
	o := item.(object)
	m.version = o.GetResourceVersion()
	m.drop(cache.MetaObjectToName(o))
	return nil
}

// Replace ends the first list, whose items were added page by page. There is no second.
func (m *mirror[T]) Replace(_ []any, version string) error {
	m.caches.mu.Lock()
	defer m.caches.mu.Unlock()
	m.version, m.synced = version, true
	return nil
}

func (m *mirror[T]) Resync() error { return nil }

func (m *mirror[T]) drop(name cache.ObjectName) {
	if m.remove(name) {
		m.note(name)
	}
}

func (m *mirror[T]) note(name cache.ObjectName) {
	m.changed.note(name)
	if m.synced {
		m.caches.signal()
	}
}

// rejoin replaces the value at a place with a newly joined one, if that differs.
func (m *mirror[T]) rejoin(place int, value T) {
	if !reflect.DeepEqual(m.values[place], value) {
		m.values[place] = value
		m.changed.note(m.names[place])
	}
}
