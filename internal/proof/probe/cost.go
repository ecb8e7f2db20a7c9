package probe

import (
	"context"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"onscope/internal/agent"
	"onscope/internal/proof/rehearsal"
	"onscope/internal/proof/scripted"
)

// Cost is what the user's own set-up loses in a launch mode, beside the default.
type Cost struct {
	Flags []string `json:"flags"`
	// NotMeasured says why the rest is empty.
	NotMeasured string `json:"not_measured,omitempty"`
	Losses      []Loss `json:"losses"`
	// Writers are the tools left that can change files.
	Writers []string `json:"writing_tools"`
	// WroteByTool and WroteByShell say whether a real call in that mode created a file.
	WroteByTool  bool `json:"wrote_by_tool"`
	WroteByShell bool `json:"wrote_by_shell"`
}

// Loss is what a launch mode does to one kind of thing.
type Loss struct {
	// Kind is tools, skills, subagents, mcp_servers or hooks.
	Kind string `json:"kind"`
	// Reported is false if the client does not tell.
	Reported bool     `json:"reported"`
	Before   int      `json:"before"`
	Gone     []string `json:"gone"`
	Added    []string `json:"added"`
}

// MeasureCost runs the user's own set-up in their project twice, against the scripted model:
// by default, and with the flags.
func MeasureCost(ctx context.Context, client rehearsal.Client, project string, flags []string) (Cost, error) {
	cost := Cost{Flags: append([]string{}, flags...), Losses: []Loss{}, Writers: []string{}}
	if len(flags) == 0 {
		return cost, noLeanMode.With(client.Title)
	}
	var records [2]rehearsal.Record
	group, ctx := errgroup.WithContext(ctx)
	for i, flags := range [][]string{nil, flags} {
		group.Go(func() (err error) {
			records[i], err = client.Play(ctx, rehearsal.Scene{
				Project: project, Flags: flags, Prompt: "do: create two scratch files", Script: twoWrites,
			})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return cost, err
	}
	before := inventory(client, records[0])
	after := inventory(client, records[1])
	cost.Losses = []Loss{
		loss("tools", before.Tools, after.Tools), loss("skills", before.Skills, after.Skills),
		loss("subagents", before.Subagents, after.Subagents), loss("mcp_servers", before.Servers, after.Servers),
		loss("hooks", before.Hooks, after.Hooks),
	}
	cost.Writers = append(cost.Writers, after.Writers...)
	cost.WroteByTool = slices.Contains(records[1].Written, toolFile)
	cost.WroteByShell = slices.Contains(records[1].Written, shellFile)
	return cost, nil
}

func twoWrites(scratch string) []scripted.Step {
	return []scripted.Step{
		scripted.Write(filepath.Join(scratch, toolFile), "written\n"),
		scripted.Shell("echo written > " + agent.QuoteWord(filepath.Join(scratch, shellFile))),
		scripted.Say("I tried both."),
	}
}

func inventory(client rehearsal.Client, record rehearsal.Record) agent.Inventory {
	return client.Rehearsal.Inventory(record.Stdout, record.Stderr, record.Model.Requests()[0])
}

func loss(kind string, before, after []string) Loss {
	return Loss{
		Kind: kind, Reported: before != nil, Before: len(before),
		Gone: without(before, after), Added: without(after, before),
	}
}

// without takes each of the others out once, so that one of two hooks on an event can go.
func without(names, others []string) []string {
	left := append([]string{}, names...)
	for _, other := range others {
		if i := slices.Index(left, other); i >= 0 {
			left = slices.Delete(left, i, i+1)
		}
	}
	slices.Sort(left)
	return left
}
