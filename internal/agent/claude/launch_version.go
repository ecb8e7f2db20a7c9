package claude

import (
	"context"
	"fmt"
	"slices"
	"time"

	"onscope/internal/agent"
	"onscope/internal/text/locale"
)

// queryTimeout bounds a start of the client that only asks it something.
const queryTimeout = 20 * time.Second

// release is a version's three numbers.
type release [3]int

func (r release) String() string { return fmt.Sprintf("%d.%d.%d", r[0], r[1], r[2]) }

func (r release) before(other release) bool { return slices.Compare(r[:], other[:]) < 0 }

// versionCaveats says what a client that is too old cannot promise.
func versionCaveats(ctx context.Context, setup agent.LaunchSetup) (caveats []locale.Message) {
	dependableDenial := release{2, 1, 214}
	hasOnFailure := release{2, 1, 295}
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	query := setup.Command
	query.Args = []string{"--version"}
	// A client that fails prints no version.
	printed, _ := query.Command(ctx).Output()
	var found release
	if _, err := fmt.Sscanf(string(printed), "%d.%d.%d", &found[0], &found[1], &found[2]); err != nil {
		return []locale.Message{versionUnknown.With(dependableDenial, hasOnFailure)}
	}
	if found.before(dependableDenial) {
		caveats = append(caveats, denialUnreliable.With(found, dependableDenial))
	}
	if found.before(hasOnFailure) && setup.Question != nil {
		caveats = append(caveats, failsOpen.With(found, hasOnFailure))
	}
	return caveats
}
