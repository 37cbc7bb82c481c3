package scheduler_test

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	storagehelpers "k8s.io/component-helpers/storage/volume"
)

const (
	ebs = "ebs.csi.aws.com"
	efs = "efs.csi.aws.com"
)

var reachFeatures = []feature{
	{name: "volume node affinity", build: func(s *scene) {
		for range 1 + s.IntN(2) {
			v, _ := s.mount(s.probe, ebs)
			v.Spec.NodeAffinity = &corev1.VolumeNodeAffinity{Required: pick(s,
				nodesWith(ebsZone, pick(s, zones...)), nodesWith(corev1.LabelTopologyZone, "a", "b"), nodesWith(corev1.LabelHostname, pick(s, s.open...).Name))}
		}
	}},
	{name: "volume zone labels", build: func(s *scene) {
		v, _ := s.mount(s.probe, ebs)
		v.Labels = map[string]string{pick(s, corev1.LabelTopologyZone, corev1.LabelFailureDomainBetaZone): pick(s, "a", "b", "a__c", "b__c")}
		v.Labels[pick(s, corev1.LabelTopologyRegion, corev1.LabelFailureDomainBetaRegion)] = "west"
		pick(s, s.open...).Labels[corev1.LabelTopologyRegion] = pick(s, "west", "east")
		if s.oneIn(2) {
			v.Spec.NodeAffinity = &corev1.VolumeNodeAffinity{Required: nodesWith(ebsZone, "a", "b")}
		}
	}},
	{name: "zones of in-tree EBS", build: func(s *scene) {
		v, _ := s.mount(s.probe, ebs)
		inTree(v)
		key, zone := pick(s, corev1.LabelTopologyZone, corev1.LabelFailureDomainBetaZone), pick(s, s.open...).Labels[s.zone]
		v.Labels = map[string]string{key: zone}
		if !s.oneIn(3) {
			v.Spec.NodeAffinity = &corev1.VolumeNodeAffinity{Required: nodesWith(key, zone)}
		}
		for _, n := range s.nodes {
			if s.register(n, ebs, nil); s.oneIn(4) {
				delete(n.Labels, ebsZone)
			}
		}
	}},
	{name: "unbound claims", only: pending, build: func(s *scene) {
		class := s.class(ebs, "a", "b")
		claim := add(s, newClaim(class.Name))
		use(s.probe, corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}})
		switch s.IntN(5) {
		case 0:
			class.VolumeBindingMode = new(storagev1.VolumeBindingImmediate)
		case 1, 2:
			claim.Annotations = map[string]string{storagehelpers.AnnSelectedNode: pick(s, s.open...).Name}
		}
	}},
	{name: "zones of ephemeral claims", build: func(s *scene) { useEphemeral(s.probe, s.class(ebs, pick(s, zones...), "c")) }},
	{name: "ephemeral claims that need space", only: moved, build: func(s *scene) {
		class := s.class(s.id() + ".local.example.com")
		useEphemeral(s.probe, class)
		if s.oneIn(4) {
			class.Provisioner = storagehelpers.NotSupportedProvisioner
			return
		}
		add(s, &storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{Name: class.Provisioner}, Spec: storagev1.CSIDriverSpec{StorageCapacity: new(s.oneIn(3))}})
	}},
	{name: "broken claims", build: func(s *scene) {
		switch _, claim := s.mount(s.probe, ebs); s.IntN(6) {
		case 0:
			claim.Finalizers = []string{"kubernetes.io/pvc-protection"}
			stop(claim)
		case 1:
			claim.Name += "-other"
		case 2:
			claim.Spec.VolumeName += "-gone"
		case 3:
			claim.Annotations = nil
		}
	}},
	{name: "ReadWriteOncePod", build: func(s *scene) {
		_, claim := s.mount(s.probe, ebs)
		claim.Spec.AccessModes[0] = corev1.ReadWriteOncePod
		other := s.resident(pick(s, s.nodes...), "db")
		use(other, lastVolume(s.probe))
		switch s.IntN(5) {
		case 0:
			other.Status.Phase = corev1.PodSucceeded
		case 1:
			claim.Spec.AccessModes[0] = corev1.ReadWriteOnce
		case 2:
			stop(other)
		}
	}},
}

var attachFeatures = []feature{
	{name: "attach limits", build: func(s *scene) {
		for range 1 + s.IntN(2) {
			s.mount(s.probe, ebs)
		}
		s.limited(func(p *corev1.Pod) { s.mount(p, ebs); s.mount(p, pick(s, ebs, efs)) }, 2, 3)
	}},
	{name: "shared volumes", build: func(s *scene) {
		s.mount(s.probe, ebs)
		own := lastVolume(s.probe)
		use(s.probe, own)
		s.limited(func(p *corev1.Pod) {
			if s.oneIn(3) {
				use(p, own)
				return
			}
			s.mount(p, ebs)
			use(s.resident(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: p.Spec.NodeName}}, "db"), lastVolume(p))
		}, 1, 1, 2)
	}},
	{name: "attachments that outlive pods", build: func(s *scene) {
		own, _ := s.mount(s.probe, ebs)
		s.limited(func(p *corev1.Pod) {
			inUse, _ := s.mount(p, ebs)
			attach := func(v *corev1.PersistentVolume) {
				add(s, &storagev1.VolumeAttachment{Spec: storagev1.VolumeAttachmentSpec{
					Attacher: v.Spec.CSI.Driver, NodeName: p.Spec.NodeName, Source: storagev1.VolumeAttachmentSource{PersistentVolumeName: &v.Name},
				}})
			}
			attach(inUse)
			attach(pick(s, own, add(s, newVolume(s.id()+p.Name+"-left", pick(s, ebs, efs, efs))), add(s, newVolume(s.id()+p.Name+"-spare", efs))))
		}, 2)
	}},
	{name: "limits of in-tree EBS", build: func(s *scene) {
		mount := func(p *corev1.Pod) {
			if v, _ := s.mount(p, ebs); s.oneIn(2) {
				inTree(v)
			}
		}
		mount(s.probe)
		s.limited(func(p *corev1.Pod) {
			mount(p)
			use(p, corev1.VolumeSource{AWSElasticBlockStore: &corev1.AWSElasticBlockStoreVolumeSource{VolumeID: fmt.Sprintf("vol-%x", s.Uint64())}})
		}, 2, 3)
	}},
	{name: "limits of ephemeral claims", build: func(s *scene) {
		class := s.class(pick(s, ebs, "kubernetes.io/aws-ebs"))
		useEphemeral(s.probe, class)
		s.limited(func(p *corev1.Pod) { useEphemeral(p, class) }, 1, 2)
	}},
	{name: "an unregistered driver", wary: true, build: func(s *scene) {
		s.mount(s.probe, ebs)
		for _, n := range s.open[1:] {
			s.register(n, ebs, new(pick[int32](s, 0, 1, 1)))
		}
	}},
}

// limited gives each open node one of the limits for EBS, and a resident to fill.
func (s *scene) limited(fill func(*corev1.Pod), limits ...int32) {
	for _, n := range s.open {
		s.register(n, ebs, new(pick(s, limits...)))
		s.register(n, efs, nil)
		fill(s.resident(n, "db"))
	}
}

// register lists a driver in a node's CSINode, as a kubelet would. A nil limit
// leaves one that is there.
func (s *scene) register(n *corev1.Node, driver string, limit *int32) {
	var info *storagev1.CSINode
	for _, o := range s.objects {
		if found, ok := o.(*storagev1.CSINode); ok && found.Name == n.Name {
			info = found
		}
	}
	if info == nil {
		migrated := map[string]string{corev1.MigratedPluginsAnnotationKey: "kubernetes.io/aws-ebs"}
		info = add(s, &storagev1.CSINode{ObjectMeta: metav1.ObjectMeta{Name: n.Name, Annotations: migrated}})
	}
	i := slices.IndexFunc(info.Spec.Drivers, func(d storagev1.CSINodeDriver) bool { return d.Name == driver })
	if i < 0 {
		i, info.Spec.Drivers = len(info.Spec.Drivers), append(info.Spec.Drivers, storagev1.CSINodeDriver{Name: driver, NodeID: n.Name})
	}
	if limit != nil {
		info.Spec.Drivers[i].Allocatable = &storagev1.VolumeNodeResources{Count: limit}
	}
}
