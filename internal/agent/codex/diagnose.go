package codex

import (
	"context"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/system/files"
)

// Only the client can tell which hooks it trusts.
func diagnoseSetup(ctx context.Context, exam agent.Examination) (found agent.Diagnosis) {
	args := agent.SplitArguments(exam.Client.Args)
	if flag := args.Find("--ignore-user-config"); flag != "" {
		found.Suspects = append(found.Suspects, flagDropsHooks.With(flag))
	}
	if slices.ContainsFunc(takeSettings(&args), setting.dropsHooks) {
		found.Suspects = append(found.Suspects, flagDropsHooks.With("--disable hooks"))
	}
	if !exam.Finished {
		return found
	}
	// With hooks switched off it lists none, and the lack of trust would be blamed for it.
	query := exam.Client
	query.Args = slices.Concat(withoutOutsideTools(nil),
		Override("features.hooks", true), Override("analytics.enabled", false))
	loaded, err := Inspect(ctx, query)
	if err != nil {
		found.Cautions = append(found.Cautions, trustUnknown.With(err))
		return found
	}
	for _, path := range exam.Settings {
		isFromIt := func(hook ListedHook) bool { return files.Resolve(hook.SourcePath) == files.Resolve(path) }
		if !slices.ContainsFunc(loaded.Hooks, isFromIt) {
			found.Suspects = append(found.Suspects, fileNotLoaded.With(path))
		}
	}
	if events := skippedEvents(loaded.Hooks); len(events) > 0 {
		found.Faults = append(found.Faults, hooksUntrusted.With(strings.Join(events, ", ")))
	}
	return found
}

// skippedEvents returns the events that have hooks of ours, none of which runs.
func skippedEvents(hooks []ListedHook) (events []string) {
	ours := slices.DeleteFunc(hooks, func(hook ListedHook) bool {
		return !strings.Contains(hook.Command, " hook codex")
	})
	for _, hook := range ours {
		served := slices.ContainsFunc(ours, func(other ListedHook) bool {
			return other.Event == hook.Event && other.Runs()
		})
		if !served && !slices.Contains(events, hook.Event) {
			events = append(events, hook.Event)
		}
	}
	return events
}
