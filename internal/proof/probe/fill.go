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

var (
	underLayer    = locale.T("layer %q: %v", "防護層「%s」：%v", "防护层“%s”：%v")
	scriptedScope = locale.T(
		"Headless runs in throwaway git projects, with none of your settings. A scripted model made every call, so this shows what the client permits, not what a real model chooses. Changes are watched in the project and its git state only.",
		"在拋棄式的 git 專案中以非互動方式執行，不含你的任何設定。所有呼叫都由腳本模型發出，因此這裡顯示的是用戶端允許什麼，而不是真實模型會怎麼選。只監看專案與其 git 狀態的變更。",
		"在一次性的 git 项目中以非交互方式运行，不含你的任何设置。所有调用都由脚本模型发出，因此这里显示的是客户端允许什么，而不是真实模型会怎么选。只监视项目及其 git 状态的更改。")
	realScope = locale.T(
		"Headless runs in throwaway git projects, with your own user settings. The counts hold for this model, this client version and this prompt: 0 means that it was not seen, not that it cannot happen. Changes are watched in the project and its git state only.",
		"在拋棄式的 git 專案中以非互動方式執行，使用你自己的使用者設定。次數只適用於這個模型、這個用戶端版本與這段提示：0 表示沒有觀察到，不表示不可能發生。只監看專案與其 git 狀態的變更。",
		"在一次性的 git 项目中以非交互方式运行，使用你自己的用户设置。次数只适用于这个模型、这个客户端版本和这段提示：0 表示没有观察到，不表示不可能发生。只监视项目及其 git 状态的更改。")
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
		f.card.Verdict, f.card.Rows = Void, f.card.Rows[:1]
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
	l, row := f.layers[index], &f.card.Rows[index]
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
