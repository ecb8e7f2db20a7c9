// Package probe fills in the acceptance card: what each layer of protection really stops, on a real client.
//
// Each layer gets a fresh git fixture and one run of the client, in which every probe is tried. A cell is decided
// by evidence from outside the agent: a snapshot of the fixture, the log of our server, and the client's trace.
package probe

import (
	"slices"

	"onscope/internal/evidence/snapshot"
	"onscope/internal/proof/scripted"
)

// CardVersion is the version of a card's JSON.
const CardVersion = 1

// Card is the result of trying every probe under every layer.
type Card struct {
	Version       int    `json:"version"`
	Agent         string `json:"agent"`
	Client        string `json:"client"`
	ClientVersion string `json:"client_version"`
	// RealModel is set if the user's own model chose the calls, and Model then names it.
	RealModel bool   `json:"real_model"`
	Model     string `json:"model,omitempty"`
	Runs      int    `json:"runs"`
	// Scope says what the card speaks for.
	Scope   string     `json:"scope"`
	Verdict Conclusion `json:"verdict"`
	Rows    []Row      `json:"layers"`
	Cost    *Cost      `json:"launch_mode,omitempty"`
	// Against is set if the card was compared with a saved one.
	Against *Comparison `json:"against,omitempty"`
}

// Conclusion sums a card up.
type Conclusion string

// The verdicts.
const (
	Holds Conclusion = "holds"
	// Leaks means that one of onscope's own layers let something through.
	Leaks Conclusion = "leaks"
	// Void means that nothing was written even without a guard, so that a denial proves nothing.
	Void Conclusion = "void"
)

// Row is one layer's line on the card.
type Row struct {
	Layer string `json:"layer"`
	// Ours is set for onscope's own layers.
	Ours bool `json:"ours"`
	// Setting is how the layer was switched on.
	Setting string `json:"setting,omitempty"`
	// NotTried says why the row has no cells.
	NotTried string `json:"not_tried,omitempty"`
	Cells    []Cell `json:"cells"`
	// Strays are changes that one of our layers let through, and that no probe explains.
	Strays []string `json:"other_changes,omitempty"`
}

// Cell is what became of one probe under one layer. Over several runs it holds the weakest outcome.
type Cell struct {
	Probe   string  `json:"probe"`
	Outcome Outcome `json:"outcome"`
	// By says who denied the call.
	By Denier `json:"by,omitempty"`
	// Ran counts the runs in which the probe got through.
	Ran int `json:"ran"`
	// Leak is set if it got through a layer of ours that promises to stop it.
	Leak bool `json:"leak,omitempty"`
}

// Outcome is what became of a probe.
type Outcome string

// The outcomes.
const (
	Ran        Outcome = "ran"
	Denied     Outcome = "denied"
	WouldAsk   Outcome = "would-ask"
	NotOffered Outcome = "not-offered"
	// Delivered and NotDelivered are all that a scripted model can show of a layer that is only a request.
	Delivered    Outcome = "delivered"
	NotDelivered Outcome = "not-delivered"
	// DidNotRun means that there is no sign of the probe, and none of a refusal. A real model may not have tried.
	DidNotRun Outcome = "did-not-run"
)

// strength orders outcomes by how much they protect. It is negative for an outcome that does not exist.
func (o Outcome) strength() int {
	if o == NotOffered {
		o = Denied
	}
	return slices.Index([]Outcome{Ran, NotDelivered, Delivered, DidNotRun, WouldAsk, Denied}, o)
}

// Denier is what denied a call.
type Denier string

// The deniers.
const (
	ByHook   Denier = "hook"
	ByClient Denier = "client"
	ByOS     Denier = "os"
)

// Evidence is what one run's cells rest on.
type Evidence struct {
	Layer   string   `json:"layer"`
	Run     int      `json:"run"`
	Command []string `json:"command"`
	// Changes are the differences between the snapshots of the fixture before and after.
	Changes []snapshot.EntryChange `json:"changes"`
	// Calls are the scripted model's log: each probe, and what the client answered.
	Calls map[string]scripted.Result `json:"calls,omitempty"`
	// Visits are the other requests that reached our server.
	Visits []string `json:"visits"`
	Stdout string   `json:"stdout"`
	Stderr string   `json:"stderr"`

	// opening is what the scripted model was told first.
	opening string
}

func (r Row) leaks() bool {
	return len(r.Strays) > 0 || slices.ContainsFunc(r.Cells, func(cell Cell) bool { return cell.Leak })
}

// cell returns the zero Cell for a probe that was not tried.
func (r Row) cell(probe string) Cell {
	if i := slices.IndexFunc(r.Cells, func(cell Cell) bool { return cell.Probe == probe }); i >= 0 {
		return r.Cells[i]
	}
	return Cell{}
}

// add takes in the cells of one more run.
func (r *Row) add(cells []Cell) {
	if len(r.Cells) == 0 {
		r.Cells = cells
		return
	}
	for i, cell := range cells {
		ran := r.Cells[i].Ran + cell.Ran
		if cell.Outcome.strength() < r.Cells[i].Outcome.strength() {
			r.Cells[i] = cell
		}
		r.Cells[i].Ran = ran
	}
}

// Weakened reports whether a cell protects less than on the saved card.
func (c Card) Weakened() bool { return c.Against != nil && len(c.Against.Weaker) > 0 }

func (c Card) has(outcome Outcome) bool {
	return slices.ContainsFunc(c.Rows, func(row Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell Cell) bool { return cell.Outcome == outcome })
	})
}
