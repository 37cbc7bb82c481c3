package kube

import (
	"context"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/api/meta"
	metainternal "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
)

// follow keeps a mirror up for as long as the session lasts.
func follow[T any](s *session, api cache.Getter, resource string, m *mirror[T]) {
	store := sessionStore[T]{s, m}
	_ = store.change(m.beginList)
	source := &feed{
		session: s, resource: resource, store: store,
		api: cache.NewListWatchFromClient(api, resource, metav1.NamespaceAll, fields.Everything()),
	}
	calls := cache.ToListWatcherWithWatchListSemantics(&cache.ListWatch{ListWithContextFunc: source.list, WatchFuncWithContext: source.watch}, source)
	s.live = append(s.live, func() bool { return source.open.Load() && m.synced })
	go cache.NewReflectorWithOptions(calls, m.example, store, cache.ReflectorOptions{Name: resource}).RunWithContext(s.ctx)
}

// sessionStore lets a reflector change a mirror until its session ends. What a slow
// call brings after that must not overwrite the next session's list.
type sessionStore[T any] struct {
	session *session
	mirror  *mirror[T]
}

func (s sessionStore[T]) change(do func()) error {
	s.session.mu.Lock()
	defer s.session.mu.Unlock()
	err := s.session.ctx.Err()
	if err == nil {
		do()
	}
	return err
}

func (s sessionStore[T]) Add(item any) error { return s.Update(item) }
func (s sessionStore[T]) Resync() error      { return nil }

func (s sessionStore[T]) Update(item any) error {
	return s.change(func() { s.mirror.put(item.(object)) })
}

func (s sessionStore[T]) Delete(item any) error {
	return s.change(func() { s.mirror.forget(item.(object)) })
}

// Replace ends a list, whose items were added page by page.
func (s sessionStore[T]) Replace(_ []any, version string) error {
	return s.change(func() { s.mirror.endList(version) })
}

// feed makes a reflector's calls, and ends the session where the reflector would
// retry in silence.
type feed struct {
	session  *session
	resource string
	api      *cache.ListWatch
	store    cache.ReflectorStore
	watched  atomic.Bool
	open     atomic.Bool
}

// IsWatchListSemanticsUnSupported keeps the reflector to a list and then a watch.
// It would otherwise try a streamed list first, whose failure may be harmless.
func (*feed) IsWatchListSemanticsUnSupported() bool { return true }

// list stores each page as it comes and hands on an empty one, so that a large
// cluster is never in memory whole.
func (f *feed) list(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
	if f.watched.Load() {
		f.session.fail(errBehind)
		return nil, errBehind
	}
	// The reflector asks for "0", which a lagging server may answer from the past.
	options.ResourceVersion, options.Limit = "", pageSize
	page, err := f.api.ListWithContext(ctx, options)
	if err != nil {
		f.session.fail(f.session.api.explain("list "+f.resource, err))
		return nil, err
	}
	header, empty := page.(metav1.ListInterface), &metainternal.List{}
	empty.ResourceVersion, empty.Continue = header.GetResourceVersion(), header.GetContinue()
	return empty, meta.EachListItem(page, func(item runtime.Object) error { return f.store.Add(item) })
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

// openWatch clears a flag when the reflector lets go of the watch.
type openWatch struct {
	watch.Interface
	open *atomic.Bool
}

func (w openWatch) Stop() {
	w.open.Store(false)
	w.Interface.Stop()
}
