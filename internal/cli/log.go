package cli

import (
	"cmp"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"onscope/internal/agent/clients"
	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/store/dismissal"
	"onscope/internal/store/journal"
	"onscope/internal/system/userdirs"
)

func init() { register((*app).logCommand) }

// logQuery is one use of the command.
type logQuery struct {
	all, summary bool
	from         []string
	since        time.Time
}

func (a *app) logCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "log [--all] [--since D] [--summary] [--from FILE...]", Short: a.say(logSummary),
		Example: "  onscope log --since 7d\n  onscope log --summary --since 2w --format html -o review.html\n" +
			"  onscope log --format json -o mine.jsonl\n  onscope log --summary --from exports/*.jsonl",
	}
	var query logQuery
	cmd.Flags().BoolVar(&query.all, "all", false, a.say(logAllUsage))
	cmd.Flags().BoolVar(&query.summary, "summary", false, a.say(logSummaryUsage))
	cmd.Flags().StringArrayVar(&query.from, "from", nil, a.say(logFromUsage))
	since := a.sinceFlag(cmd)
	out := a.outputFlags(cmd, report.Markdown, report.HTML)
	cmd.RunE = func(cmd *cobra.Command, moreFiles []string) (err error) {
		if len(query.from) == 0 && len(moreFiles) > 0 {
			return usageError(cmd, logNeedsFrom.With())
		}
		query.from = append(query.from, moreFiles...)
		if query.since, err = since(); err != nil {
			return err
		}
		return a.showLog(query, out)
	}
	return cmd
}

func (a *app) showLog(query logQuery, out *output) error {
	// The log is most wanted when something is wrong, so a broken config does not keep it from being read.
	loaded, err := a.config()
	if err != nil {
		a.warn(err)
	}
	log := &journal.Log{Since: query.since}
	defer log.Close()
	if err := a.readLog(log, query); err != nil {
		return err
	}
	inForce := a.applyDismissals(log, query)
	if out.format != report.Text || !out.toStdout() {
		for _, problem := range log.Problems {
			a.warn(problem)
		}
	}
	return out.write(func(w io.Writer, style report.Style) error {
		if style.Format == report.JSON && !query.summary {
			return log.Export(w)
		}
		pages := report.Journal{Turns: titled(log.Turns()), WithProjects: query.all || len(query.from) > 0}
		var counter journal.Counter
		for turn := range pages.Turns {
			counter.Add(turn)
			pages.Count(style, turn)
		}
		summary := counter.Summary(loaded.Config)
		summary.Unreadable = log.Unreadable
		summary.Dismissals = append(summary.Dismissals, *inForce...)
		if style.Format == report.JSON {
			return cmp.Or(log.Err(), report.WriteJSON(w, summary))
		}
		page := pages.Log(style, summary)
		if query.summary {
			page = pages.Review(style, summary)
		}
		page.Facts = append(a.logScope(query), page.Facts...)
		for _, problem := range log.Problems {
			page.Warnings = append(page.Warnings, problem.In(a.locale))
		}
		return cmp.Or(page.Write(w, style), log.Err())
	})
}

// titled gives each turn's client the name that people know it by.
func titled(turns iter.Seq[journal.Turn]) iter.Seq[journal.Turn] {
	return func(yield func(journal.Turn) bool) {
		for turn := range turns {
			turn.Agent = clients.Title(turn.Agent)
			if !yield(turn) {
				return
			}
		}
	}
}

func (a *app) logScope(query logQuery) []string {
	scope := []string{a.project()}
	if len(query.from) > 0 {
		scope[0] = strings.Join(query.from, ", ")
	} else if query.all {
		scope[0] = a.say(logAllProjects)
	}
	if !query.since.IsZero() {
		scope = append(scope, a.say(logSince, query.since.Local().Format("2006-01-02 15:04")))
	}
	return scope
}

func (a *app) readLog(log *journal.Log, query logQuery) error {
	if len(query.from) > 0 {
		for _, path := range query.from {
			if err := a.importLog(log, path); err != nil {
				return err
			}
		}
		return nil
	}
	stateDir, err := userdirs.State()
	if err != nil {
		return err
	}
	if query.all {
		return log.ReadAll(stateDir)
	}
	// The journal learns of a shorter retention only with its next record.
	if expiry := time.Now().Add(-a.loaded.Log.Keep); a.configErr == nil && expiry.After(log.Since) {
		log.Since = expiry
	}
	return log.ReadProject(stateDir, a.project())
}

func (a *app) importLog(log *journal.Log, path string) error {
	input := a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return cannotRead.With(path, err)
		}
		defer file.Close()
		input = file
	}
	switch whyNot, err := log.Import(input, path); {
	case err != nil:
		return cannotRead.With(path, err)
	case whyNot != nil:
		return notAnExport.With(path, whyNot)
	}
	return nil
}

// applyDismissals has the log mark the findings that were dismissed after they were logged. It returns the
// dismissals in force, to which those of another project are added when the log comes to it.
func (a *app) applyDismissals(log *journal.Log, query logQuery) *[]config.Dismissal {
	here := a.project()
	inForce := a.dismissalsOf(here, a.loaded.Config)
	sets := map[string]dismissal.Set{here: dismissal.NewSet(inForce)}
	log.IsDismissed = func(project, id string) bool {
		if len(query.from) > 0 {
			// Exports come from other machines, so this project's dismissals apply to all of their records.
			project = here
		}
		if sets[project] == nil {
			// A project that has been deleted or broken since still has its private dismissals.
			loaded, _ := config.Load("", project)
			dismissals := a.dismissalsOf(project, loaded.Config)
			sets[project] = dismissal.NewSet(dismissals)
			inForce = append(inForce, dismissals...)
		}
		return sets[project].Covers(id)
	}
	return &inForce
}

func (a *app) dismissalsOf(project string, cfg config.Config) []config.Dismissal {
	var private []config.Dismissal
	stateDir, err := userdirs.State()
	if err == nil {
		private, err = dismissal.Private(stateDir, project)
	}
	if err != nil {
		a.warn(err)
	}
	return slices.Concat(cfg.Dismiss, private)
}
