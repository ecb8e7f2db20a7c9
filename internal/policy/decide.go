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
		return inputObjection(profile, action, tool)
	}
	return unknownTool.With(tool)
}

// inputObjection looks at what an admitted kind of tool is given: its command line, its name or its addresses.
func inputObjection(profile work.Profile, action work.Action, tool string) (cause locale.Message) {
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
