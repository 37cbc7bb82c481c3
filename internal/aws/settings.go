package aws

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
)

// identifiers are the fields by which the members of a list are told apart.
var identifiers = []string{"DeviceName", "ResourceType", "Key", "NetworkCardIndex", "DeviceIndex"}

// settings are those of a template version or a launch configuration. They are
// shared through a cache, and never changed.
type settings struct {
	fields map[string]string
	// userData is kept apart, so that nothing that walks the fields can show it.
	userData [sha256.Size]byte
}

func toSettings(data types.ResponseLaunchTemplateData) settings {
	s := settings{fields: map[string]string{}, userData: sha256.Sum256([]byte(value(data.UserData)))}
	data.UserData = nil
	found := leaves{}
	found.add("", reflect.ValueOf(data))
	for path := range found {
		s.fields[path] = found.text(path)
	}
	return s
}

// leaves holds the values under each path, as a set. They are found by reflection,
// so that a field that the SDK gains is compared too.
type leaves map[string][]string

func (l leaves) text(path string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(l[path]))), ", ")
}

func (l leaves) add(path string, v reflect.Value) {
	if v.IsZero() {
		return // A pointer to false or 0 is set, and is not zero.
	}
	switch v = reflect.Indirect(v); {
	case v.Type() == reflect.TypeFor[time.Time]():
		l[path] = append(l[path], v.Interface().(time.Time).UTC().Format(time.RFC3339))
	case v.Kind() == reflect.Struct:
		l.addFields(path, v, nil)
	case v.Kind() == reflect.Slice:
		for _, member := range v.Seq2() {
			l.addMember(path, member)
		}
	case v.Kind() == reflect.String && v.Len() == 0:
		l[path] = append(l[path], `""`)
	default:
		l[path] = append(l[path], fmt.Sprint(v))
	}
}

func (l leaves) addFields(path string, v reflect.Value, except []string) {
	for field, inner := range v.Fields() {
		if field.IsExported() && !slices.Contains(except, field.Name) {
			l.add(strings.TrimPrefix(path+"."+field.Name, "."), inner)
		}
	}
}

// addMember gives a member a path of its own if it has an identity, and otherwise
// makes it one value of the list's.
func (l leaves) addMember(path string, member reflect.Value) {
	if member.Kind() != reflect.Struct {
		l.add(path, member)
		return
	}
	own := leaves{}
	own.addFields("", member, identifiers)
	id := identityOf(member)
	switch {
	case id == "":
		l[path] = append(l[path], own.String())
	case len(own) == 0:
		l[path+id] = append(l[path+id], "present")
	default:
		l.addFields(path+id, member, identifiers)
	}
}

// identityOf takes an index that is not set for 0, as EC2 does.
func identityOf(member reflect.Value) string {
	var id string
	for _, name := range identifiers {
		field := member.FieldByName(name)
		if !field.IsValid() {
			continue
		}
		if field.Kind() == reflect.Pointer && field.IsNil() {
			field = reflect.New(field.Type().Elem())
		}
		id += fmt.Sprintf("[%v]", reflect.Indirect(field))
	}
	return id
}

func (l leaves) String() string {
	var pairs []string
	for _, path := range slices.Sorted(maps.Keys(l)) {
		pairs = append(pairs, path+"="+l.text(path))
	}
	return strings.Join(pairs, " ")
}
