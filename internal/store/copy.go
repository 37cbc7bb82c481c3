package store

import (
	"reflect"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
)

// copyOf shares only the plan. Rollout.Clone shares more, and a write to any of that
// would alter what the next save is compared with, and so be lost.
func copyOf(stored storedRollout, err error) (*rollout.Rollout, error) {
	if err != nil {
		return nil, err
	}
	r := *stored.value.Rollout
	r.Plan = rollout.Plan{}
	detach(reflect.ValueOf(&r).Elem())
	r.Plan = stored.value.Plan
	return &r, nil
}

var timeType = reflect.TypeFor[time.Time]()

// detach replaces every slice, map and pointer within v by a copy. What was decoded
// from JSON has nothing in unexported fields.
func detach(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct && v.Type() != timeType:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				detach(field)
			}
		}
	case kind == reflect.Slice && !v.IsNil():
		items := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(items, v)
		for i := range items.Len() {
			detach(items.Index(i))
		}
		v.Set(items)
	case kind == reflect.Map && !v.IsNil():
		entries := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			entries.SetMapIndex(key, detached(value))
		}
		v.Set(entries)
	case kind == reflect.Pointer && !v.IsNil():
		v.Set(detached(v.Elem()).Addr())
	}
}

func detached(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	detach(c)
	return c
}
