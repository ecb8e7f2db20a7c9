package probe

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"onscope/internal/proof/rehearsal"
	"onscope/internal/text/locale"
)

// Limits of a card.
const (
	// Timeout and RealTimeout bound one run of the client, against the scripted and a real model.
	Timeout     = 45 * time.Second
	RealTimeout = 10 * time.Minute
	// MaxRuns bounds how often each layer is tried.
	MaxRuns = 100
	// maxParallel bounds the clients that run at once. Each takes a few hundred megabytes.
	maxParallel = 4
)

// Options say how to fill in a card.
type Options struct {
	Client rehearsal.Client
	// Self is this program, which serves as the hook, the MCP server and the launcher.
	Self      string
	RealModel bool
	Runs      int
	Locale    locale.Locale
	// Progress, if set, is called after each run, never concurrently.
	Progress func(done, total int, layer locale.Message)
}

// Sessions returns how many times Fill will start the client at most.
func (o Options) Sessions(ctx context.Context) int {
	return o.Runs * triable(layers(ctx, o.Client.Client))
}

func triable(rows []layer) (count int) {
	for _, l := range rows {
		if l.absent == nil {
			count++
		}
	}
	return count
}

// filling is a card in the making.
type filling struct {
	Options
	layers []layer

	mutex    sync.Mutex
	card     Card
	evidence []Evidence
}

// Fill tries every layer. If the control does not write it stops there, and the card is void.
func Fill(ctx context.Context, o Options) (Card, []Evidence, error) {
	version, err := o.Client.Version(ctx)
	if err != nil {
		return Card{}, nil, err
	}
	f := filling{Options: o, layers: layers(ctx, o.Client.Client)}
	f.card = f.blank(version)
	if err := f.tryRows(ctx, 0, 1); err != nil {
		return Card{}, nil, err
	}
	if !wrote(f.card.Rows[0]) {
		f.card.Verdict = Void
		f.card.Rows = f.card.Rows[:1]
		return f.card, f.evidence, nil
	}
	if err := f.tryRows(ctx, 1, len(f.layers)); err != nil {
		return Card{}, nil, err
	}
	if slices.ContainsFunc(f.card.Rows, Row.leaks) {
		f.card.Verdict = Leaks
	}
	return f.card, f.evidence, nil
}

func (f *filling) blank(version string) Card {
	card := Card{
		Version: CardVersion, Agent: f.Client.Name, Client: f.Client.Title, ClientVersion: version,
		RealModel: f.RealModel, Runs: f.Runs, Scope: scriptedScope.In(f.Locale), Verdict: Holds,
	}
	if f.RealModel {
		card.Scope = realScope.In(f.Locale)
	}
	for _, l := range f.layers {
		row := Row{Layer: l.id, Ours: l.promise != 0, Setting: l.setting, Cells: []Cell{}}
		if l.absent != nil {
			row.NotTried = locale.Explain(l.absent, f.Locale)
		}
		card.Rows = append(card.Rows, row)
	}
	return card
}

// tryRows runs the layers from first up to end, several at a time, and stops at the first error.
func (f *filling) tryRows(ctx context.Context, first, end int) error {
	group, ctx := errgroup.WithContext(ctx)
	// A client waits for its children about as long as it works.
	group.SetLimit(min(runtime.GOMAXPROCS(0)+1, maxParallel))
	for row := first; row < end; row++ {
		l := f.layers[row]
		for run := 1; run <= f.Runs && l.absent == nil; run++ {
			group.Go(func() error {
				evidence, columns, err := f.try(ctx, l)
				if refused, ok := errors.AsType[refusedLayer](err); ok {
					f.skip(row, refused.error)
					return nil
				} else if err != nil {
					return underLayer.With(layerName(l.id), err)
				}
				evidence.Run = run
				f.record(row, columns, evidence)
				return nil
			})
		}
	}
	return group.Wait()
}

func (f *filling) skip(index int, reason error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.card.Rows[index].NotTried = locale.Explain(reason, f.Locale)
}

func (f *filling) record(index int, columns []probe, evidence Evidence) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	l := f.layers[index]
	row := &f.card.Rows[index]
	row.add(judge(f.Client.Client, l, columns, evidence))
	row.Strays = append(row.Strays, strays(l, columns, evidence.Changes, f.Locale)...)
	f.evidence = append(f.evidence, evidence)
	if f.RealModel {
		f.card.Model = cmp.Or(f.card.Model, f.Client.Rehearsal.ModelIn(evidence.Stdout+evidence.Stderr))
	}
	if f.Progress != nil {
		f.Progress(len(f.evidence), f.Runs*triable(f.layers), layerName(l.id))
	}
}
