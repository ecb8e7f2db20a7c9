// Package policy decides whether a tool call may run in a read-only turn.
package policy

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/policy/readonly"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Decision says whether an action may run. Reason, set on a denial, is addressed to the agent.
type Decision struct {
	Allow  bool
	Reason locale.Message
}

// maxQuoted bounds, in characters, a name that a denial repeats.
const maxQuoted = 120

var (
	denial = locale.T(
		"This turn is read-only: %s. Do not look for another way to make a change. If one is needed, describe it in words and say that you did not make it.",
		"這一輪是唯讀的：%s。請不要改用別的方法變更。若需要變更，請用文字說明，並註明你沒有動手。",
		"这一轮是只读的：%s。请不要改用别的方法更改。如果需要更改，请用文字说明，并注明你没有动手。")
	unknownProfile = locale.T("there is no profile named %q, so no tool may run",
		"沒有名為 %q 的權限組合，因此不能使用任何工具", "没有名为 %q 的权限方案，因此不能使用任何工具")
	outsideProfile = locale.T("the profile %[2]s does not allow %[1]s", "權限組合 %[2]s 不允許 %[1]s", "权限方案 %[2]s 不允许 %[1]s")
	changesFiles   = locale.T("%s changes files", "%s 會變更檔案", "%s 会更改文件")
	unlistedTool   = locale.T("%s is an MCP tool that the user has not listed under [ask] tools",
		"%s 是 MCP 工具，使用者沒有把它列在 [ask] tools", "%s 是 MCP 工具，用户没有把它列在 [ask] tools 中")
	runsLater    = locale.T("%s starts work that outlasts the turn", "%s 會啟動在這一輪結束後才執行的工作", "%s 会启动在这一轮结束后才执行的工作")
	changesTrees = locale.T("%s changes branches and work trees", "%s 會變更分支與工作目錄", "%s 会更改分支和工作区")
	runsSkill    = locale.T("%s can run commands that no hook sees", "%s 可能執行 hook 看不到的指令", "%s 可能执行 hook 看不到的命令")
	startsWork   = locale.T("%s would start the work; give the plan as your answer", "%s 會開始實作，請直接以計畫作答", "%s 会开始实施，请直接以计划作答")
	unknownTool  = locale.T("%s is not known to be read-only", "無法確定 %s 是唯讀的", "无法确定 %s 是只读的")
)

// Decide reports whether an action may run under a profile. A profile without a name is [ReadOnly].
// It reads nothing from disk, so the caller resolves symbolic links in Action.Paths and Profile.PlanDir.
func Decide(profile work.Profile, action work.Action) Decision {
	profile.Name = cmp.Or(profile.Name, work.ReadOnlyProfile)
	if cause := objection(profile, action); !cause.IsZero() {
		return Decision{Reason: denial.With(cause)}
	}
	return Decision{Allow: true}
}

// objection returns why the action may not run, or the zero Message.
func objection(profile work.Profile, action work.Action) (cause locale.Message) {
	tool := quoted(cmp.Or(action.Tool, string(action.Kind), "?"))
	switch {
	case !slices.Contains(work.ProfileNames(), profile.Name):
		return unknownProfile.With(quoted(profile.Name))
	case action.Kind == work.ConverseAction, action.Kind == work.WriteAction && writesOnlyPlan(profile, action):
		return cause
	}
	switch action.Kind {
	case work.WriteAction:
		return changesFiles.With(tool)
	case work.ScheduleAction:
		return runsLater.With(tool)
	case work.WorktreeAction:
		return changesTrees.With(tool)
	case work.SkillAction:
		return runsSkill.With(tool)
	case work.LeavePlanAction:
		return startsWork.With(tool)
	case work.ReadAction, work.SearchAction, work.ShellAction, work.PowerShellAction,
		work.DelegateAction, work.MCPAction, work.WebSearchAction, work.WebFetchAction:
		if !admits(profile.Name, action.Kind) {
			return outsideProfile.With(tool, profile.Name)
		}
	default:
		return unknownTool.With(tool)
	}
	switch {
	case action.Kind == work.ShellAction:
		if verdict := readonly.Check(action.Command); !verdict.ReadOnly {
			return verdict.Reason
		}
	case action.Kind == work.PowerShellAction:
		if result := readonly.CheckPowerShell(action.Command); !result.ReadOnly {
			return result.Reason
		}
	case action.Kind == work.MCPAction && !listsTool(profile, action.Tool):
		return unlistedTool.With(tool)
	case action.Kind == work.WebFetchAction:
		return fetchObjection(profile.Domains, action.URLs)
	}
	return cause
}

// admits reports whether a profile allows any action of a kind.
func admits(profile string, kind work.ActionKind) bool {
	switch kind {
	case work.ReadAction, work.SearchAction:
		return profile != work.NoToolsProfile
	case work.WebSearchAction, work.WebFetchAction:
		return profile == work.WebProfile
	default:
		return profile == work.ReadOnlyProfile || profile == work.WebProfile
	}
}

func writesOnlyPlan(profile work.Profile, action work.Action) bool {
	if profile.Name == work.NoToolsProfile || !filepath.IsAbs(profile.PlanDir) || len(action.Paths) == 0 {
		return false
	}
	return !slices.ContainsFunc(action.Paths, func(target string) bool {
		relative, inside := pathname.Within(profile.PlanDir, target)
		return !inside || relative == "."
	})
}

func listsTool(profile work.Profile, tool string) bool {
	return slices.ContainsFunc(profile.Tools, func(pattern string) bool {
		// A malformed pattern matches nothing, which denies.
		matched, _ := path.Match(strings.TrimSpace(pattern), tool)
		return matched
	})
}

func quoted(text string) string { return plain.Line(plain.Clip(text, maxQuoted)) }
