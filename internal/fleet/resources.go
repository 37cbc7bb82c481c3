package fleet

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Resources is an amount of everything a pod can request. Its methods never
// change the receiver, so values may share Other.
type Resources struct {
	MilliCPU int64 `json:"milli_cpu,omitempty"`
	Memory   int64 `json:"memory,omitempty"`
	// Other holds ephemeral storage, huge pages and extended resources.
	Other map[string]int64 `json:"other,omitempty"`
}

// Plus adds two amounts.
func (r Resources) Plus(o Resources) Resources {
	return r.combine(o, func(a, b int64) int64 { return a + b })
}

// Minus takes o from r. The result may be negative.
func (r Resources) Minus(o Resources) Resources {
	return r.combine(o, func(a, b int64) int64 { return a - b })
}

// Max takes the larger amount of each resource.
func (r Resources) Max(o Resources) Resources {
	return r.combine(o, func(a, b int64) int64 { return max(a, b) })
}

func (r Resources) combine(o Resources, op func(a, b int64) int64) Resources {
	out := Resources{MilliCPU: op(r.MilliCPU, o.MilliCPU), Memory: op(r.Memory, o.Memory), Other: r.Other}
	if len(o.Other) > 0 {
		out.Other = make(map[string]int64, len(r.Other)+len(o.Other))
		maps.Copy(out.Other, r.Other)
		for name, amount := range o.Other {
			out.Other[name] = op(r.Other[name], amount)
		}
	}
	return out
}

// Lacks names a resource of which r has less than the request, or returns "".
func (r Resources) Lacks(request Resources) string {
	if request.MilliCPU > 0 && request.MilliCPU > r.MilliCPU {
		return "CPU"
	}
	if request.Memory > 0 && request.Memory > r.Memory {
		return "memory"
	}
	lacking := ""
	for name, amount := range request.Other {
		if amount > 0 && amount > r.Other[name] && (lacking == "" || name < lacking) {
			lacking = name
		}
	}
	return lacking
}

// UntilLacking counts how many times each can be taken from r before that lacks
// something of the request.
func (r Resources) UntilLacking(request, each Resources) int {
	times := func(have, wanted, taken int64) int64 {
		switch {
		case wanted > 0 && have < wanted:
			return 0
		case wanted > 0 && taken > 0:
			return (have-wanted)/taken + 1
		}
		return math.MaxInt32
	}
	count := min(times(r.MilliCPU, request.MilliCPU, each.MilliCPU), times(r.Memory, request.Memory, each.Memory))
	for name, wanted := range request.Other {
		count = min(count, times(r.Other[name], wanted, each.Other[name]))
	}
	return int(count)
}

// Of returns how much there is of the resource that Lacks calls name.
func (r Resources) Of(name string) int64 {
	switch name {
	case "CPU":
		return r.MilliCPU
	case "memory":
		return r.Memory
	}
	return r.Other[name]
}

// Amount is Of with its unit, such as "500m" or "256Mi". It is never below zero.
func (r Resources) Amount(name string) string {
	amount := max(0, r.Of(name))
	switch {
	case name == "CPU":
		return fmt.Sprintf("%dm", amount)
	case name == "memory", name == "ephemeral-storage", strings.HasPrefix(name, "hugepages-"):
		return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(amount)/(1<<20)), ".0") + "Mi"
	}
	return strconv.FormatInt(amount, 10)
}

// String lists the amounts, such as "500m CPU, 256Mi memory".
func (r Resources) String() string {
	var parts []string
	for _, name := range append([]string{"CPU", "memory"}, slices.Sorted(maps.Keys(r.Other))...) {
		if r.Of(name) > 0 {
			parts = append(parts, r.Amount(name)+" "+name)
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}
