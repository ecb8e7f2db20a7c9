package doctor

import (
	"slices"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/agent/wiring"
	"onscope/internal/text/locale"
)

// Choose returns the clients to examine when none is named, which is at least one: those that have the hooks and
// that the user works with. It says why it passes over any other that has the hooks.
func Choose(folder string) (chosen clients.List, passedOver []locale.Message) {
	all := clients.With(agent.HasRehearsal)
	installed := wiring.Installed(folder)
	onPath := all.OnPath()
	inUse := onPath.InUse(wiring.PlacesAt(folder))
	for _, client := range all {
		hasHooks := slices.ContainsFunc(installed, func(found wiring.Installation) bool {
			return found.Client == client && found.Settings != ""
		})
		isIdle := len(inUse) > 0 && slices.Contains(onPath, client) && !slices.Contains(inUse, client)
		switch {
		case !hasHooks:
		case isIdle:
			passedOver = append(passedOver, neverUsed.With(client.Title, client.Name))
		default:
			chosen = append(chosen, client)
		}
	}
	if len(chosen) == 0 {
		// The user should hear that the client that they work with is not guarded.
		chosen = slices.Concat(inUse, onPath, all)[:1]
	}
	return chosen, passedOver
}
