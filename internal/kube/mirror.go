package kube

import (
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"
)

// mirror keeps only a T of each object of a resource, and nothing of one that converts
// to the zero T. Its caches' lock guards it.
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

// put keeps the old value if the new one is equal to it.
func (m *mirror[T]) put(o object) {
	m.version = o.GetResourceVersion()
	name, value := cache.MetaObjectToName(o), m.convert(o)
	switch place, found := m.places[name]; {
	case reflect.ValueOf(value).IsZero():
		m.drop(name)
	case !found:
		name.Namespace = intern(name.Namespace)
		m.add(name, value)
		m.note(name)
	default:
		m.stale[place] = false
		if !reflect.DeepEqual(m.values[place], value) {
			m.values[place] = value
			m.note(name)
		}
	}
}

func (m *mirror[T]) forget(o object) {
	m.version = o.GetResourceVersion()
	m.drop(cache.MetaObjectToName(o))
}

// beginList keeps the values of an earlier session. Snapshots still hold them, so a
// second copy of the cluster would double the memory.
func (m *mirror[T]) beginList() {
	m.synced = false
	for place := range m.stale {
		m.stale[place] = true
	}
}

// endList drops what the list did not have.
func (m *mirror[T]) endList(version string) {
	for place := len(m.stale) - 1; place >= 0; place-- {
		if m.stale[place] {
			m.drop(m.names[place])
		}
	}
	m.version, m.synced = version, true
}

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
