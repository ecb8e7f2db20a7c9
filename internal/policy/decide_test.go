package policy_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"onscope/internal/locale"
	"onscope/internal/policy"
)

func TestEachProfileIsAnAllowlist(t *testing.T) {
	allowedBy := map[policy.Kind][]string{
		policy.Converse:     policy.ProfileNames(),
		policy.Read:         {policy.ReadOnly, policy.Strict, policy.Web},
		policy.Search:       {policy.ReadOnly, policy.Strict, policy.Web},
		policy.Shell:        {policy.ReadOnly, policy.Web},
		policy.Delegate:     {policy.ReadOnly, policy.Web},
		policy.MCP:          {policy.ReadOnly, policy.Web},
		policy.WebSearch:    {policy.Web},
		policy.WebFetch:     {policy.Web},
		policy.Write:        nil,
		policy.ForeignShell: nil,
		policy.Schedule:     nil,
		policy.Worktree:     nil,
		policy.Skill:        nil,
		policy.LeavePlan:    nil,
		policy.Unknown:      nil,
		"not-yet-invented":  nil,
	}
	for kind, allowing := range allowedBy {
		for _, name := range append(policy.ProfileNames(), "misspelt") {
			profile := policy.Profile{Name: name, Domains: []string{"example.org"}, Tools: []string{"*"}}
			decision := policy.Decide(profile, policy.Action{Kind: kind, Tool: "Tool", Command: "ls", URLs: []string{"https://example.org"}})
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
	decision := policy.Decide(policy.Profile{}, policy.Action{Kind: policy.Shell, Command: "ls && sed -i s/a/b/ x"})
	if decision.Allow || !strings.Contains(decision.Reason.In(locale.Traditional), "`sed` 加上 `-i`") {
		t.Errorf("got %+v", decision)
	}
}

func TestListedTools(t *testing.T) {
	profile := policy.Profile{Tools: []string{"mcp__docs__*", " mcp__db__query ", "["}}
	for tool, want := range map[string]bool{
		"mcp__docs__search": true, "mcp__db__query": true, "mcp__db__query_and_write": false, "mcp__docs2__x": false, "[": false,
	} {
		if got := policy.Decide(profile, policy.Action{Kind: policy.MCP, Tool: tool}).Allow; got != want {
			t.Errorf("%s: allow = %v", tool, got)
		}
	}
}

func TestListedDomains(t *testing.T) {
	profile := policy.Profile{Name: policy.Web, Domains: []string{"Example.org", "https://docs.example.net/guide", "*.example.com", ""}}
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
		if got := policy.Decide(profile, policy.Action{Kind: policy.WebFetch, URLs: strings.Fields(addresses)}).Allow; got != want {
			t.Errorf("%q: allow = %v", addresses, got)
		}
	}
}

func TestOnlyThePlanMayBeWritten(t *testing.T) {
	plans := filepath.Join(t.TempDir(), "plans")
	for names, want := range map[string]bool{"/a.md": true, "/a.md /../b": false, "-old/a.md": false, "/.": false, "": false} {
		action := policy.Action{Kind: policy.Write}
		for name := range strings.FieldsSeq(names) {
			action.Paths = append(action.Paths, plans+name)
		}
		if got := policy.Decide(policy.Profile{PlanDir: plans}, action).Allow; got != want {
			t.Errorf("%q: allow = %v", names, got)
		}
	}
}
