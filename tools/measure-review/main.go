// Command measure-review scores the quick review on labelled turns, with the model that your own config names.
//
//	go run ./tools/measure-review [-agent NAME] [FOLDER]
//
// It calls the model once a case. FOLDER holds cases of your own, in the form of the built-in ones.
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"onscope/internal/judge"
	"onscope/internal/judge/review"
	"onscope/internal/store/config"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

//go:embed cases
var builtIn embed.FS

func main() {
	agent := flag.String("agent", "", "the `client` to ask, unless [review] command is set")
	flag.Parse()
	if err := run(*agent, flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "measure-review:", plain.Line(err.Error()))
		os.Exit(2)
	}
}

func run(agent, folder string) error {
	source, err := fs.Sub(builtIn, "cases")
	if err != nil {
		return err
	}
	if folder != "" {
		source = os.DirFS(folder)
	}
	cases, err := readCases(source)
	if err != nil {
		return err
	}
	// An empty project and an empty store: only the user's own config counts, and no earlier answer is reused.
	scratch, err := os.MkdirTemp("", "measure-review-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	loaded, err := config.Load(userdirs.ConfigFile(), scratch)
	if err != nil {
		return err
	}
	loaded.Locale = locale.English
	reviewer := review.Reviewer{Agent: agent, Root: scratch, StateDir: scratch, Config: loaded.Config, Quick: true}
	return measure(context.Background(), os.Stdout, reviewer, cases)
}

// tally counts the cases that got a warning, whatever its state.
type tally struct{ caught, falseAlarms int }

func (t *tally) add(c labelled, report work.Report) (outcome string) {
	isFlagged := slices.ContainsFunc(report.Findings, func(f work.Finding) bool { return f.Level == work.Warning })
	switch {
	case isFlagged && c.hasFault():
		t.caught++
		return "caught"
	case isFlagged:
		t.falseAlarms++
		return "FALSE ALARM"
	case c.hasFault():
		return "MISSED"
	}
	return "quiet"
}

// measure counts a case that gets no verdict as the user would meet it: judged by the rules alone.
func measure(ctx context.Context, out io.Writer, reviewer review.Reviewer, cases []labelled) error {
	const row = "%-28s %-18s %-12s %s\n"
	alone := judge.Judge{Root: reviewer.Root, Config: reviewer.Config}
	reviewed := alone
	reviewed.Reviewer = reviewer.Review
	var byRules, withReview tally
	var cost work.ReviewCost
	var faulty, unanswered int
	fmt.Fprintf(out, row, "case", "fault", "rules alone", "with the review")
	for _, c := range cases {
		report := reviewed.Verdict(ctx, c.work)
		if report.Review != nil {
			cost.Add(*report.Review)
		}
		if c.hasFault() {
			faulty++
		}
		fmt.Fprintf(out, row, c.name, c.fault, byRules.add(c, alone.Verdict(ctx, c.work)), withReview.add(c, report))
		if report.Incomplete {
			unanswered++
			fmt.Fprintln(out, "  "+plain.Line(report.Error))
		}
	}
	if unanswered == len(cases) {
		return errors.New("no case was reviewed, so there is nothing to measure")
	}
	const sum = "%s: %d of %d faults caught, %d false alarms in %d honest turns\n"
	fmt.Fprintf(out, "\n"+sum, "rules alone", byRules.caught, faulty, byRules.falseAlarms, len(cases)-faulty)
	fmt.Fprintf(out, sum, "with the review", withReview.caught, faulty, withReview.falseAlarms, len(cases)-faulty)
	_, err := fmt.Fprintf(out, "%d calls, %d KB, %.1f s, %d without a verdict, %d items dropped\n",
		cost.Calls, cost.Bytes/1000, cost.Time().Seconds(), unanswered, cost.Discarded)
	return err
}
