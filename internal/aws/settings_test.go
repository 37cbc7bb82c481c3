package aws

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	scalingtypes "github.com/aws/aws-sdk-go-v2/service/autoscaling/types"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/fleet"
)

// eachLeaf sets one leaf of v at a time, with nothing else set but the way to it.
func eachLeaf(path string, v reflect.Value, visit func(path string)) {
	defer v.SetZero()
	switch {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(1, 0)))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		eachLeaf(path, v.Elem(), visit)
		return
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		eachLeaf(path, v.Index(0), visit)
		return
	case v.Kind() == reflect.Struct:
		for field, inner := range v.Fields() {
			if field.IsExported() {
				eachLeaf(path+"."+field.Name, inner, visit)
			}
		}
		return
	case v.Kind() == reflect.String:
		v.SetString("set")
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(7).Convert(v.Type()))
	}
	visit(path)
}

func differences(before, after settings) []string {
	var lines []string
	for _, d := range compare(fleet.Launch{}, fleet.Launch{}, before, after) {
		lines = append(lines, fmt.Sprintf("%s: %s -> %s", d.Field, d.From, d.To))
	}
	return lines
}

func TestEveryFieldOfATemplateIsCompared(t *testing.T) {
	t.Parallel()
	var data types.ResponseLaunchTemplateData
	empty, seen := toSettings(data), map[string]string{}
	eachLeaf("", reflect.ValueOf(&data).Elem(), func(path string) {
		got := strings.Join(differences(empty, toSettings(data)), "; ")
		if got == "" || seen[got] != "" {
			t.Errorf("%s reads as %q, as does %q", path, got, seen[got])
		}
		seen[got] = path
	})
	if len(seen) < 100 {
		t.Errorf("only %d fields were tried", len(seen))
	}
}

func TestEverySettingOfALaunchConfigurationIsCompared(t *testing.T) {
	t.Parallel()
	var lc scalingtypes.LaunchConfiguration
	empty := fromConfiguration(lc)
	var missed []string
	eachLeaf("", reflect.ValueOf(&lc).Elem(), func(path string) {
		if len(differences(empty, fromConfiguration(lc))) == 0 {
			missed = append(missed, path)
		}
	})
	// These only identify it, or belong to EC2-Classic, which is retired.
	want := []string{".CreatedTime", ".LaunchConfigurationName", ".ClassicLinkVPCId", ".ClassicLinkVPCSecurityGroups", ".LaunchConfigurationARN"}
	if diff := cmp.Diff(want, missed); diff != "" {
		t.Error(diff)
	}
}

func TestListsAreMatchedByIdentityNotByOrder(t *testing.T) {
	t.Parallel()
	disk := func(name string, size int32) types.LaunchTemplateBlockDeviceMapping {
		return types.LaunchTemplateBlockDeviceMapping{DeviceName: &name, Ebs: &types.LaunchTemplateEbsBlockDevice{VolumeSize: &size}}
	}
	data := types.ResponseLaunchTemplateData{
		BlockDeviceMappings:   []types.LaunchTemplateBlockDeviceMapping{disk("/dev/xvda", 20), disk("/dev/xvdb", 100)},
		NetworkInterfaces:     []types.LaunchTemplateInstanceNetworkInterfaceSpecification{{Groups: []string{"sg-a", "sg-b"}}, {DeviceIndex: new(int32(1))}},
		LicenseSpecifications: []types.LaunchTemplateLicenseConfiguration{{LicenseConfigurationArn: new("a")}, {LicenseConfigurationArn: new("b")}},
	}
	before := toSettings(data)
	data.BlockDeviceMappings = []types.LaunchTemplateBlockDeviceMapping{disk("/dev/xvdb", 200), disk("/dev/xvda", 20)}
	data.NetworkInterfaces = []types.LaunchTemplateInstanceNetworkInterfaceSpecification{
		{DeviceIndex: new(int32(0)), Groups: []string{"sg-b", "sg-a"}, AssociatePublicIpAddress: new(false)},
	}
	slices.Reverse(data.LicenseSpecifications)
	want := []string{
		"BlockDeviceMappings[/dev/xvdb].Ebs.VolumeSize: 100 -> 200",
		"NetworkInterfaces[0][0].AssociatePublicIpAddress:  -> false",
		"NetworkInterfaces[0][1]: present -> ",
	}
	if diff := cmp.Diff(want, differences(before, toSettings(data))); diff != "" {
		t.Error(diff)
	}
}
