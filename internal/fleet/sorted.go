package fleet

import "slices"

// changes compares two lists place by place. An item that has only moved is both gone
// and come.
func changes[T comparable](before, after []T) (gone, come []T) {
	shared := min(len(before), len(after))
	for i, item := range after[:shared] {
		if before[i] != item {
			gone, come = append(gone, before[i]), append(come, item)
		}
	}
	return append(gone, before[shared:]...), append(come, after[shared:]...)
}

func insert[T any](list []*T, item *T, compare func(a, b *T) int) []*T {
	if len(list) == 0 || compare(list[len(list)-1], item) <= 0 {
		return append(list, item)
	}
	i, _ := slices.BinarySearchFunc(list, item, compare)
	return slices.Insert(list, i, item)
}

func remove[T any](list []*T, item *T, compare func(a, b *T) int) []*T {
	i, _ := slices.BinarySearchFunc(list, item, compare)
	for ; i < len(list) && compare(list[i], item) == 0; i++ {
		if list[i] == item {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}

func removeFrom[K comparable, T any](lists map[K][]*T, key K, item *T, compare func(a, b *T) int) {
	if rest := remove(lists[key], item, compare); len(rest) > 0 {
		lists[key] = rest
	} else {
		delete(lists, key)
	}
}
