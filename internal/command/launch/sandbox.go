package launch

import (
	"context"
	"os"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/system/sandbox"
)

// detectSandbox is replaced by tests, which stand in for another system.
var detectSandbox = sandbox.Detect

// sandboxAround returns the sandbox in which to start a client, or why there is none. The client may be nil.
func (s Setting) sandboxAround(
	ctx context.Context, need sandbox.Need, client *agent.Client, args []string,
) (sandbox.Backend, error) {
	if s.Sandbox == SandboxOff {
		return "", sandboxDeclined.With()
	}
	need.Nesting = client != nil && startsSandbox(client.Launch, args)
	backend, err := detectSandbox(ctx, need.Backends()...)
	if err != nil && need.Nesting {
		return "", onlyBubblewrap.With(client.Title, err)
	}
	return backend, err
}

func startsSandbox(launch *agent.LaunchPart, args []string) bool {
	if launch.EnablesSandbox == nil {
		return launch.HasOwnSandbox
	}
	// Without a current folder the client will not start either.
	folder, _ := os.Getwd()
	return launch.EnablesSandbox(wiring.PlacesAt(folder), args)
}
