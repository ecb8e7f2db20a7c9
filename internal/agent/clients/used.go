package clients

import (
	"os"
	"os/exec"
	"slices"

	"onscope/internal/agent"
)

// OnPath returns the clients whose program is on PATH.
func (l List) OnPath() List {
	return slices.DeleteFunc(slices.Clone(l), func(client *agent.Client) bool {
		_, err := exec.LookPath(client.Program)
		return err != nil
	})
}

// InUse returns the clients that this user works with: those that have been used, or else the only one on PATH.
// Editors and images bring clients along that nobody ever starts.
func (l List) InUse(places agent.Places) List {
	used := slices.DeleteFunc(slices.Clone(l), func(client *agent.Client) bool {
		_, err := os.Stat(client.Install.ConfigDir(places))
		return err != nil
	})
	if onPath := l.OnPath(); len(used) == 0 && len(onPath) == 1 {
		return onPath
	}
	return used
}
