package guard_test

import (
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"

	"onscope/internal/agent"
	"onscope/internal/guard"
	"onscope/internal/store/config"
	"onscope/internal/work"
)

// TestStepOverRandomEvents checks what must hold in whatever order events come, and wherever a check crashes.
func TestStepOverRandomEvents(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			state     guard.State
			event     guard.Event
			sendBacks int
			hasIDs    = rapid.Bool().Draw(t, "the client has turn ids")
		)
		event.Time, event.Current.Config = time.Unix(0, 0), config.Default()
		event.Current.Config.Preset = rapid.SampledFrom(config.Presets()).Draw(t, "preset")
		step := func(kind agent.EventKind, prompt string, newTurn, machine bool) guard.Effects {
			event.Time, event.Kind, event.Prompt, event.Machine = event.Time.Add(time.Second), kind, prompt, machine
			if newTurn && hasIDs {
				event.Turn = fmt.Sprint(event.Time.Unix())
			}
			var effects guard.Effects
			state, effects = guard.Step(state, event)
			return effects
		}
		staysReadOnly := func(act func()) {
			was := state.ReadOnly
			if act(); was && !state.ReadOnly {
				t.Fatal("read-only was lifted without a person's new prompt")
			}
		}
		prompts := rapid.SampledFrom([]string{"Add it.", "ask: why?", "do: it"})
		t.Repeat(map[string]func(*rapid.T){
			"prompt": func(t *rapid.T) {
				prompt := prompts.Draw(t, "prompt")
				step(agent.Prompt, prompt, true, false)
				if sendBacks = 0; state.ReadOnly != (prompt == "ask: why?") {
					t.Fatalf("read-only is %v after %q", state.ReadOnly, prompt)
				}
			},
			"prompt typed mid-turn": func(t *rapid.T) {
				if event.Turn == "" || state.Turn != event.Turn {
					t.Skip("there is no turn to join")
				}
				staysReadOnly(func() { step(agent.Prompt, prompts.Draw(t, "prompt"), false, false) })
			},
			"notification": func(t *rapid.T) {
				staysReadOnly(func() { step(agent.Prompt, "do: it", rapid.Bool().Draw(t, "idle"), true) })
			},
			"tool call": func(*rapid.T) {
				staysReadOnly(func() { step(agent.ToolCall, "", false, false) })
				event.Calls++
			},
			"stop": func(t *rapid.T) {
				event.SubagentsRunning = rapid.Bool().Draw(t, "subagents running")
				var asked guard.Effects
				staysReadOnly(func() { asked = step(agent.Stop, "", false, false) })
				if !asked.CheckWork || rapid.Bool().Draw(t, "the check crashes") {
					return
				}
				var report work.Report
				if rapid.Bool().Draw(t, "a warning is open") {
					open := work.Finding{ID: fmt.Sprint(event.Calls), Level: work.Warning, State: work.Open}
					report.Findings = []work.Finding{open}
				}
				var effects guard.Effects
				if state, effects = guard.Conclude(state, event, asked, report); len(effects.SendBack) == 0 {
					return
				}
				if sendBacks++; sendBacks > 1 || state.ReadOnly || !event.Current.Config.Preset.SendsBack() {
					t.Fatalf("send-back %d of this prompt, read-only %v", sendBacks, state.ReadOnly)
				}
			},
		})
	})
}
