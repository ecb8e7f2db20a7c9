package child

import (
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"strconv"
	"syscall"
)

// EndingSignals returns the signals that ask this process to end.
// One that is ignored, as under nohup, is left out: it must stay so, for our children too.
func EndingSignals() []os.Signal {
	return slices.DeleteFunc(endingSignalsOn(runtime.GOOS), signal.Ignored)
}

func endingSignalsOn(system string) []os.Signal {
	if system == "windows" {
		// Go reports a closed console and a logoff as SIGTERM.
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}
}

// Signal passes one of those on to a process.
func Signal(process *os.Process, ending os.Signal) error {
	return signalOn(runtime.GOOS, process, ending)
}

func signalOn(system string, process *os.Process, ending os.Signal) error {
	if system != "windows" {
		return process.Signal(ending)
	}
	// Windows can send none. Kill would end only the .cmd wrapper of a client from npm, and leave the client.
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(process.Pid)).Run()
}
