package policy_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"onscope/internal/policy"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func TestEachProfileIsAnAllowlist(t *testing.T) {
	allowedBy := map[work.ActionKind][]string{
		work.ConverseAction:   work.ProfileNames(),
		work.ReadAction:       {work.ReadOnlyProfile, work.StrictProfile, work.WebProfile},
		work.SearchAction:     {work.ReadOnlyProfile, work.StrictProfile, work.WebProfile},
		work.ShellAction:      {work.ReadOnlyProfile, work.WebProfile},
		work.DelegateAction:   {work.ReadOnlyProfile, work.WebProfile},
		work.MCPAction:        {work.ReadOnlyProfile, work.WebProfile},
		work.WebSearchAction:  {work.WebProfile},
		work.WebFetchAction:   {work.WebProfile},
		work.WriteAction:      nil,
		work.PowerShellAction: {work.ReadOnlyProfile, work.WebProfile},
		work.ScheduleAction:   nil,
		work.WorktreeAction:   nil,
		work.SkillAction:      nil,
		work.LeavePlanAction:  nil,
		work.UnknownAction:    nil,
		"not-yet-invented":    nil,
	}
	for kind, allowing := range allowedBy {
		for _, name := range append(work.ProfileNames(), "misspelt") {
			profile := work.Profile{Name: name, Domains: []string{"example.org"}, Tools: []string{"*"}}
			decision := policy.Decide(profile, work.Action{Kind: kind, Tool: "Tool", Command: "ls", URLs: []string{"https://example.org"}})
			if want := slices.Contains(allowing, name); decision.Allow != want {
				t.Errorf("%s, %q: allow = %v", name, kind, decision.Allow)
			}
			if !decision.Allow && !strings.Contains(decision.Reason.Error(), "describe it in words") {
				t.Errorf("%s, %q: the denial does not say what to do: %v", name, kind, decision.Reason)
			}
			for _, l := range locale.All() {
				if said := decision.Reason.In(l); strings.Contains(said, "%!") {
					t.Errorf("malformed message: %s", said)
				}
			}
		}
	}
}

func TestShellDenialGivesTheCause(t *testing.T) {
	decision := policy.Decide(work.Profile{}, work.Action{Kind: work.ShellAction, Command: "ls && sed -i s/a/b/ x"})
	if decision.Allow || !strings.Contains(decision.Reason.In(locale.Traditional), "`sed` 加上 `-i`") {
		t.Errorf("got %+v", decision)
	}
}

func TestListedTools(t *testing.T) {
	profile := work.Profile{Tools: []string{"mcp__docs__*", " mcp__db__query ", "["}}
	for tool, want := range map[string]bool{
		"mcp__docs__search": true, "mcp__db__query": true, "mcp__db__query_and_write": false, "mcp__docs2__x": false, "[": false,
	} {
		if got := policy.Decide(profile, work.Action{Kind: work.MCPAction, Tool: tool}).Allow; got != want {
			t.Errorf("%s: allow = %v", tool, got)
		}
	}
}

func TestListedDomains(t *testing.T) {
	profile := work.Profile{Name: work.WebProfile, Domains: []string{"Example.org", "https://docs.example.net/guide", "*.example.com", ""}}
	for addresses, want := range map[string]bool{
		"https://example.org/a?b":                  true,
		"http://API.example.org.:8080":             true,
		"https://docs.example.net/other":           true,
		"https://a.example.com":                    true,
		"https://example.com":                      false,
		"https://example.net":                      false,
		"https://notexample.org":                   false,
		"https://example.org.other.test":           false,
		"https://example.org@other.test":           false,
		`https://other.test\.example.org`:          false,
		"https://other.test/example.org":           false,
		"https://other.test#.example.org":          false,
		"https://[::1%25.example.org]/":            false,
		"file://example.org/etc/passwd":            false,
		"example.org":                              false,
		"https://example.org https://other.test/x": false,
		"": false,
	} {
		if got := policy.Decide(profile, work.Action{Kind: work.WebFetchAction, URLs: strings.Fields(addresses)}).Allow; got != want {
			t.Errorf("%q: allow = %v", addresses, got)
		}
	}
}

func TestOnlyThePlanMayBeWritten(t *testing.T) {
	plans := filepath.Join(t.TempDir(), "plans")
	for names, want := range map[string]bool{"/a.md": true, "/a.md /../b": false, "-old/a.md": false, "/.": false, "": false} {
		action := work.Action{Kind: work.WriteAction}
		for name := range strings.FieldsSeq(names) {
			action.Paths = append(action.Paths, plans+name)
		}
		if got := policy.Decide(work.Profile{PlanDir: plans}, action).Allow; got != want {
			t.Errorf("%q: allow = %v", names, got)
		}
	}
}
