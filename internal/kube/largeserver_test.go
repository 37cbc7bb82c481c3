package kube_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes/scheme"
)

// A request for expirePath ends one watch, so that its client must list again.
const expirePath = "/expire"

// listing is every object of one resource.
type listing struct {
	count int
	item  func(n int) runtime.Object
}

func listOf[T any](count int, item func(int) T) listing {
	return listing{count, func(n int) runtime.Object { return any(new(item(n))).(runtime.Object) }}
}

// largeServer lists and watches as an API server does, and stores nothing.
type largeServer struct {
	*large
	resources map[string]listing
	expire    chan struct{}
}

func (l *large) server(nodes int) *largeServer {
	groups := nodes / groupSize
	return &largeServer{l, map[string]listing{
		"nodes":                  listOf(nodes, l.node),
		"pods":                   listOf(groups*podsPerGroup, l.pod),
		"poddisruptionbudgets":   listOf(groups*budgets, budget),
		"daemonsets":             listOf(daemonSets, l.daemonSet),
		"deployments":            listOf(groups*deployments, l.deployment),
		"statefulsets":           listOf(groups*statefulSets, l.statefulSet),
		"replicasets":            listOf(groups*deployments*revisions, l.replicaSet),
		"services":               listOf(groups*deployments, service),
		"namespaces":             listOf(groups, namespace),
		"persistentvolumeclaims": listOf(groups*claims, volumeClaim),
		"persistentvolumes":      listOf(groups*claims, volume),
		"volumeattachments":      listOf(groups*claims, attachment),
		"csinodes":               listOf(nodes, csiNode),
		"storageclasses": listOf(1, func(int) storagev1.StorageClass {
			return storagev1.StorageClass{ObjectMeta: named("gp3"), Provisioner: ebs}
		}),
		"csidrivers": listOf(1, func(int) storagev1.CSIDriver { return storagev1.CSIDriver{ObjectMeta: named(ebs)} }),
	}, make(chan struct{})}
}

func (s *largeServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == expirePath {
		s.expire <- struct{}{}
		return
	}
	if isWatch(r) {
		s.watch(w, r)
		return
	}
	from, _ := strconv.Atoi(r.FormValue("continue"))
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	all := s.resources[path.Base(r.URL.Path)]
	list, err := all.page(from, min(all.count, from+cmp.Or(limit, all.count)))
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", runtime.ContentTypeProtobuf)
	_ = protobuf.NewSerializer(scheme.Scheme, scheme.Scheme).Encode(list, w) // The client will say so.
}

func (l listing) page(from, to int) (runtime.Object, error) {
	var items []runtime.Object
	for n := from; n < to; n++ {
		items = append(items, l.item(n))
	}
	kinds, _, err := scheme.Scheme.ObjectKinds(items[0])
	if err != nil {
		return nil, err
	}
	kind := kinds[0].GroupVersion().WithKind(kinds[0].Kind + "List")
	list, err := scheme.Scheme.New(kind)
	if err != nil {
		return nil, err
	}
	list.GetObjectKind().SetGroupVersionKind(kind)
	list.(metav1.ListInterface).SetResourceVersion("1")
	if to < l.count {
		list.(metav1.ListInterface).SetContinue(strconv.Itoa(to))
	}
	return list, meta.SetList(list, items)
}

// watch gives 50 pods a second a new address, and changes nothing else.
func (s *largeServer) watch(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", runtime.ContentTypeJSON)
	var tick <-chan time.Time
	if path.Base(r.URL.Path) == "pods" {
		tick = time.Tick(20 * time.Millisecond)
	}
	for version := 2; ; version++ {
		w.(http.Flusher).Flush()
		select {
		case <-r.Context().Done():
			return
		case <-s.expire:
			gone := apierrors.NewResourceExpired("too old resource version").Status()
			gone.APIVersion, gone.Kind = "v1", "Status"
			_ = json.NewEncoder(w).Encode(metav1.WatchEvent{Type: string(watch.Error), Object: runtime.RawExtension{Object: &gone}})
			return
		case <-tick:
		}
		pod := s.pod(version * 7919 % s.resources["pods"].count)
		pod.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Pod"))
		pod.ResourceVersion, pod.Status.PodIP = strconv.Itoa(version), fmt.Sprintf("10.9.%d.%d", version>>8&255, version&255)
		_ = json.NewEncoder(w).Encode(metav1.WatchEvent{Type: string(watch.Modified), Object: runtime.RawExtension{Object: &pod}})
	}
}
