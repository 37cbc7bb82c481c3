package kube

import (
	"context"
	"iter"
	"reflect"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/api/meta"
	metainternal "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
)

// mirror is an informer that keeps only a T of each object.
type mirror[T any] struct{ store cache.Store }

// entry is a cached value under the identity that an informer needs.
type entry[T any] struct {
	metav1.PartialObjectMetadata
	value T
}

type object interface {
	runtime.Object
	metav1.Object
}

// follow starts mirroring a resource for as long as the session lasts.
func follow[O object, T any](s *session, api cache.Getter, resource string, convert func(O) T) *mirror[T] {
	trim := func(item runtime.Object) runtime.Object {
		whole, ok := item.(O)
		if !ok {
			return item // Trimmed already.
		}
		trimmed := &entry[T]{value: convert(whole)}
		trimmed.Namespace, trimmed.Name, trimmed.ResourceVersion = whole.GetNamespace(), whole.GetName(), whole.GetResourceVersion()
		return trimmed
	}
	source := &feed{
		session: s, resource: resource, trim: trim,
		api: cache.NewListWatchFromClient(api, resource, metav1.NamespaceAll, fields.Everything()),
	}
	var example O
	store, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.ToListWatcherWithWatchListSemantics(&cache.ListWatch{ListWithContextFunc: source.list, WatchFuncWithContext: source.watch}, source),
		ObjectType:    example,
		Transform:     func(item any) (any, error) { return trim(item.(runtime.Object)), nil },
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc:    func(any) { s.changed() },
			DeleteFunc: func(any) { s.changed() },
			UpdateFunc: func(before, after any) {
				if !reflect.DeepEqual(before.(*entry[T]).value, after.(*entry[T]).value) {
					s.changed()
				}
			},
		},
	})
	s.live = append(s.live, func() bool { return source.open.Load() && informer.HasSynced() })
	go informer.RunWithContext(s.ctx)
	return &mirror[T]{store}
}

// get returns the entry of that name, or nil.
func (m *mirror[T]) get(namespace, name string) *entry[T] {
	item, _, _ := m.store.GetByKey(cache.NewObjectName(namespace, name).String()) // A store in memory cannot fail.
	found, _ := item.(*entry[T])
	return found
}

func (m *mirror[T]) values() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, item := range m.store.List() {
			if !yield(item.(*entry[T]).value) {
				return
			}
		}
	}
}

// byName suits a resource that has no namespace.
func (m *mirror[T]) byName() map[string]T {
	values := map[string]T{}
	for _, item := range m.store.List() {
		e := item.(*entry[T])
		values[e.Name] = e.value
	}
	return values
}

// feed makes an informer's calls, and ends the session where the informer would
// retry in silence.
type feed struct {
	session  *session
	resource string
	api      *cache.ListWatch
	trim     func(runtime.Object) runtime.Object
	watched  atomic.Bool
	open     atomic.Bool
}

// IsWatchListSemanticsUnSupported keeps the informer to a list and then a watch.
// It would otherwise try a streamed list first, whose failure may be harmless.
func (*feed) IsWatchListSemanticsUnSupported() bool { return true }

func (f *feed) list(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
	if f.watched.Load() {
		f.session.fail(errBehind)
		return nil, errBehind
	}
	// The informer asks for "0", which a lagging server may answer from the past.
	options.ResourceVersion = ""
	page, err := f.api.ListWithContext(ctx, options)
	if err != nil {
		f.session.fail(f.session.api.explain("list "+f.resource, err))
		return nil, err
	}
	// Trimming each page keeps a large cluster from ever being in memory whole.
	header, trimmed := page.(metav1.ListInterface), &metainternal.List{}
	trimmed.ResourceVersion, trimmed.Continue = header.GetResourceVersion(), header.GetContinue()
	err = meta.EachListItem(page, func(item runtime.Object) error {
		trimmed.Items = append(trimmed.Items, f.trim(item))
		return nil
	})
	return trimmed, err
}

func (f *feed) watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	f.watched.Store(true)
	events, err := f.api.WatchWithContext(ctx, options)
	if err != nil {
		f.session.fail(f.session.api.explain("watch "+f.resource, err))
		return nil, err
	}
	f.open.Store(true)
	return openWatch{events, &f.open}, nil
}

// openWatch clears a flag when the informer lets go of the watch.
type openWatch struct {
	watch.Interface
	open *atomic.Bool
}

func (w openWatch) Stop() {
	w.open.Store(false)
	w.Interface.Stop()
}
