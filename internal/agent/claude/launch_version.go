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

var (
	versionUnknown = locale.T("cannot tell the version of Claude Code; a denial is dependable from %s, and a broken hook blocks from %s",
		"無法得知 Claude Code 的版本；%s 起拒絕才可靠，%s 起 hook 故障時才會擋下", "无法得知 Claude Code 的版本；%s 起拒绝才可靠，%s 起 hook 出故障时才会拦下")
	denialUnreliable = locale.T("Claude Code %s may ignore a hook's denial (exit code 2); update to %s or later",
		"Claude Code %s 可能忽略 hook 的拒絕（結束碼 2），請更新到 %s 以上", "Claude Code %s 可能忽略 hook 的拒绝（退出码 2），请更新到 %s 或更高版本")
	failsOpen = locale.T("Claude Code %s has no onFailure, so a tool runs if the hook cannot answer; update to %s or later",
		"Claude Code %s 沒有 onFailure，hook 無法回應時工具仍會執行，請更新到 %s 以上", "Claude Code %s 没有 onFailure，hook 无法响应时工具仍会运行，请更新到 %s 或更高版本")
)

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
