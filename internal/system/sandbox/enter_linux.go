package sandbox

import (
	"os"
	"os/exec"
	"syscall"
)

func platformBackends() []Backend { return []Backend{Bubblewrap, Landlock} }

func enter(backend Backend, scratch string, paths, argv []string) error {
	switch backend {
	case Bubblewrap:
		return enterBubblewrap(paths, argv)
	case Landlock:
		return enterLandlock(scratch, paths, argv)
	}
	return unsupported.With()
}

// become replaces this process with a command.
func become(argv []string) error {
	program, err := exec.LookPath(argv[0])
	if err == nil {
		err = syscall.Exec(program, argv, os.Environ())
	}
	return cannotStart.With(argv[0], err)
}
