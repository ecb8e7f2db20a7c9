package clients

import (
	"os/exec"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/text/locale"
)

var noneInstalled = locale.T("none of %s is on PATH; install one", "PATH 上找不到 %s 中的任何一個，請先安裝", "PATH 上找不到 %s 中的任何一个，请先安装")

// FirstInstalled returns the first client with a capability whose program is on PATH.
func FirstInstalled[Capability agent.Client]() (Capability, error) {
	for _, client := range With[Capability]() {
		if _, err := exec.LookPath(client.Program()); err == nil {
			return client, nil
		}
	}
	var none Capability
	return none, noneInstalled.With(strings.Join(Names[Capability](), ", "))
}
