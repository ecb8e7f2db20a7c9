package work

// Memo holds one value of each type that was built for it. It is for one goroutine.
type Memo struct{ values map[any]any }

// Remember builds a value of type T once for a memo, and every time for a nil one.
func Remember[T any](m *Memo, build func() T) T {
	if m == nil {
		return build()
	}
	key := (*T)(nil)
	if _, built := m.values[key]; !built {
		value := build()
		if m.values == nil {
			m.values = map[any]any{}
		}
		m.values[key] = value
	}
	return m.values[key].(T)
}
