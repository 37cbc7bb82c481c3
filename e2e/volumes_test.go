package e2e

import (
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/referee"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestCaseZonalVolume(t *testing.T) {
	fleet := workers(2)
	fleet.Workers.Zones = []string{sim.ZoneA, sim.ZoneB}
	s := newStage(t, fleet)
	s.deployDatabase(blockDevice, term(corev1.LabelTopologyZone, sim.ZoneA))
	s.lab.Cloud.Change(lab.Group, func(g *sim.Group) { g.NextZones = []string{sim.ZoneB, sim.ZoneA} })
	s.serve(lab.Settings{Policy: "max_surge: 2"})
	plan := s.awaitPlan(rolloutJSON{})

	// The replacement lands in b. One more instance gives the room in a, and the
	// first then stands in for the old node in b.
	s.approve(plan)
	s.wantEnd(plan, "succeeded")
	s.wantEffort(effort{Evictions: 1, Surges: 1, Terminations: 2})
	calls, host := s.referee.Calls(), s.node(s.awaitPods("db", 1)[0].Spec.NodeName)
	eviction := calls[slices.IndexFunc(calls, func(c referee.Call) bool { return c.Verb == referee.Evict })]
	if zone := host.Labels[corev1.LabelTopologyZone]; zone != sim.ZoneA || eviction.At.Before(host.CreationTimestamp.Time) {
		t.Errorf("evicted at %s, it runs on a node that joined %s at %s", eviction.At, zone, host.CreationTimestamp)
	}
}

func TestCaseLocalVolume(t *testing.T) {
	s := newStage(t, workers(2))
	disk := corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: "/mnt/nvme"}}
	pod := s.deployDatabase(disk, term(corev1.LabelHostname, s.old[0].NodeName))
	plan := s.plan()
	blocker := s.awaitObstacle(plan, "local_volume", "shop/db-0", "db-data", "would be lost")

	s.approve(plan)
	s.awaitStep(plan, s.old[1].ID, "replaced")
	s.tell(plan, "skip", blocker, "the data moves next week")
	s.wantEnd(plan, "partial")
	s.awaitStep(plan, s.old[0].ID, "skipped")
	s.wantEffort(effort{Surges: 1, Terminations: 1})
	if now := s.awaitPods("db", 1)[0]; now.UID != pod.UID {
		t.Error("the pod was replaced")
	}
}

func TestCaseVolumeDetach(t *testing.T) {
	// This has Kubernetes' own controller attach and detach. The test is the CSI driver.
	fleet := workers(1)
	fleet.Register = func(_ sim.Instance, node *corev1.Node) {
		node.Annotations = map[string]string{"volumes.kubernetes.io/controller-managed-attach-detach": "true"}
	}
	s := newStage(t, fleet)
	s.deployDatabase(blockDevice, term(corev1.LabelTopologyZone, sim.ZoneA))
	var attachments []storagev1.VolumeAttachment
	s.until("the volume is to be attached", func() bool {
		list, err := s.lab.Client.StorageV1().VolumeAttachments().List(t.Context(), metav1.ListOptions{})
		s.must(err)
		attachments = list.Items
		return len(attachments) == 1
	})
	s.patchAttachment(attachments[0], `{"metadata": {"finalizers": ["external-attacher/disks"]}}`)
	s.patchAttachment(attachments[0], `{"status": {"attached": true}}`, "status")
	plan := s.plan()

	s.approve(plan)
	s.awaitObstacle(plan, "volume_attached", "db-disk", s.old[0].NodeName)
	s.wantToStayAt(effort{Evictions: 1, Surges: 1})

	s.patchAttachment(attachments[0], `{"metadata": {"finalizers": null}}`)
	s.wantEnd(plan, "succeeded")
}

func (s *stage) patchAttachment(a storagev1.VolumeAttachment, patch string, subresource ...string) {
	s.Helper()
	_, err := s.lab.Client.StorageV1().VolumeAttachments().Patch(s.Context(), a.Name, types.MergePatchType, []byte(patch), metav1.PatchOptions{}, subresource...)
	s.must(err)
}

var blockDevice = corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: "disks.example.com", VolumeHandle: "vol-1"}}

// deployDatabase runs a StatefulSet of one, whose volume only some nodes can reach.
func (s *stage) deployDatabase(source corev1.PersistentVolumeSource, reach corev1.NodeSelectorTerm) corev1.Pod {
	s.Helper()
	size, once := corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}, []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: "db-disk"}, Spec: corev1.PersistentVolumeSpec{
		Capacity: size, AccessModes: once, PersistentVolumeSource: source,
		ClaimRef:     &corev1.ObjectReference{Namespace: lab.Namespace, Name: "db-data"},
		NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{reach}}},
	}}
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: lab.Named("db-data"), Spec: corev1.PersistentVolumeClaimSpec{
		AccessModes: once, Resources: corev1.VolumeResourceRequirements{Requests: size},
	}}
	template := lab.Template("db", "1")
	template.Spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "data", MountPath: "/data"}}
	template.Spec.Volumes = []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
		PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name},
	}}}
	set := &appsv1.StatefulSet{ObjectMeta: lab.Named("db"), Spec: appsv1.StatefulSetSpec{Selector: lab.Selector("db"), Template: template}}
	s.must(s.lab.Deploy(s.Context(), volume, claim, set))
	return s.awaitPods("db", 1)[0]
}
