// Package stack grows the main goroutine's stack once, while it is shallow. Each later growth would read the
// binary's tables for every function on it, and paging those in is a good part of what a tool call costs.
//
// It imports only the runtime, and so starts before the libraries that compile their regexps at start-up.
package stack

import "runtime"

func init() { reserve(false) }

//go:noinline
func reserve(touch bool) {
	// The frame is reserved on entry, and its pages stay untouched.
	if touch {
		var frame [48 << 10]byte
		runtime.KeepAlive(&frame)
	}
}
