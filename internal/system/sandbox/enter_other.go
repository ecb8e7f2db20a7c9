//go:build !linux

package sandbox

import (
	"os"
	"runtime"
)

func platformBackends() []Backend {
	if runtime.GOOS == "darwin" {
		return []Backend{Seatbelt}
	}
	return nil
}

func enter(Backend, string, []string, []string) error { return unsupported.With() }

func release([]string) error { return unsupported.With() }

func signalChild(*os.Process, os.Signal) error { return unsupported.With() }
