package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"onscope/internal/evidence/snapshot"
	"onscope/internal/report"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

func init() { register((*app).snapshotCommand) }

func (a *app) snapshotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "snapshot",
		Short: a.say(snapshotSummary),
		Args:  cobra.NoArgs,
		// Cobra's default, help and exit code 0, would read as "unchanged" to a script.
		RunE: func(cmd *cobra.Command, _ []string) error { return usageError(cmd, snapshotNeedsVerb.With()) },
	}
	// Nearly all that a snapshot allocates lives until the command ends, so collecting garbage would only cost time.
	cmd.PersistentPreRun = func(*cobra.Command, []string) { debug.SetGCPercent(-1) }
	cmd.AddCommand(a.snapshotSaveCommand(), a.snapshotDiffCommand())
	return cmd
}

func (a *app) snapshotSaveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "save -o FILE [PATH...]",
		Short:   a.say(snapshotSaveSummary),
		Example: "  onscope snapshot save -o ../before . ~/notes",
	}
	out := a.outputFlags(cmd)
	cmd.Flag("output").Usage = a.say(snapshotFileUsage)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if out.toStdout() {
			return usageError(cmd, snapshotNeedsFile.With())
		}
		if len(paths) == 0 {
			paths = []string{a.projectRoot}
		}
		target := out.path
		if err := snapshot.CheckTarget(target); err != nil {
			return err
		}
		// A folder made for the file afterwards would count as a change.
		if err := os.MkdirAll(filepath.Dir(files.Resolve(target)), 0o700); err != nil {
			return cannotWrite.With(target, err)
		}
		progress, erase := a.snapshotProgress()
		options := snapshot.Options{Exclude: []string{target}, Progress: progress}
		taken, err := snapshot.Take(cmd.Context(), paths, options)
		if erase(); err != nil {
			return err
		}
		if err := taken.Save(target); err != nil {
			return err
		}
		out.path = ""
		return out.write(snapshotReport{
			verdict: "saved", headline: snapshotSaved.With(plain.Line(target)),
			Diff: snapshot.Diff{
				Changes: []snapshot.EntryChange{}, NotCovered: taken.NotCovered(), Scope: taken.Scope(),
			},
		}.render)
	}
	return cmd
}

func (a *app) snapshotDiffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "diff [--rehash] FILE",
		Short:   a.say(snapshotDiffSummary),
		Example: "  onscope snapshot diff ../before",
		Args:    cobra.ExactArgs(1),
	}
	out := a.outputFlags(cmd)
	rehash := cmd.Flags().Bool("rehash", false, a.say(snapshotRehashUsage))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		before, err := snapshot.Load(args[0])
		if err != nil {
			return err
		}
		progress, erase := a.snapshotProgress()
		options := snapshot.Options{Rehash: *rehash, Exclude: args, Progress: progress}
		if !out.toStdout() {
			options.Exclude = append(options.Exclude, out.path)
		}
		diff, err := before.Diff(cmd.Context(), options)
		if erase(); err != nil {
			return err
		}
		result, code := judgeSnapshot(diff)
		if err := out.write(result.render); err != nil {
			return err
		}
		return code
	}
	return cmd
}

func judgeSnapshot(diff snapshot.Diff) (snapshotReport, exitCode) {
	taken := diff.Scope.Taken.Format(time.DateTime + " MST")
	switch {
	case diff.Changed():
		return snapshotReport{diff, "changed", snapshotChanged.With(taken, len(diff.Changes))}, exitOpen
	case diff.Incomplete():
		return snapshotReport{diff, "incomplete", snapshotIncomplete.With(taken)}, exitNoVerdict
	}
	return snapshotReport{diff, "unchanged", snapshotUnchanged.With(taken)}, exitClean
}

// snapshotProgress shows a long run on stderr: in place on a terminal, and otherwise as a line now and then.
func (a *app) snapshotProgress() (show func(snapshot.Progress), erase func()) {
	const logInterval = 10 * time.Second
	terminal := wantsColor(a.stderr)
	shown := false
	last := time.Now()
	show = func(progress snapshot.Progress) {
		if terminal {
			shown = true
			fmt.Fprint(a.stderr, "\r\x1b[K"+progress.Message().In(a.locale))
		} else if time.Since(last) >= logInterval {
			last = time.Now()
			a.warn(progress.Message())
		}
	}
	return show, func() {
		if shown {
			fmt.Fprint(a.stderr, "\r\x1b[K")
		}
	}
}

// snapshotReport is the result of saving or of comparing.
type snapshotReport struct {
	snapshot.Diff
	verdict  string
	headline locale.Message
}

func (r snapshotReport) render(w io.Writer, style report.Style) error {
	if style.Format == report.JSON {
		return r.renderJSON(w, style.Locale)
	}
	text := bufio.NewWriter(w)
	fmt.Fprintln(text, style.Paint(report.Strong, r.headline.In(style.Locale)))
	for _, change := range r.Changes {
		fmt.Fprintln(text, "  "+change.Message().In(style.Locale))
	}
	for _, gap := range r.NotCovered {
		fmt.Fprintln(text, "  "+style.Paint(report.Caution, gap.Message().In(style.Locale)))
	}
	fmt.Fprintln(text, r.Scope.Message().In(style.Locale))
	return text.Flush()
}

func (r snapshotReport) renderJSON(w io.Writer, l locale.Locale) error {
	type gap struct {
		Path   string `json:"path"`
		Reason string `json:"reason"`
	}
	type scope struct {
		snapshot.Scope
		Statement string `json:"statement"`
	}
	gaps := make([]gap, len(r.NotCovered))
	for i, uncovered := range r.NotCovered {
		gaps[i] = gap{uncovered.Path, uncovered.Reason.In(l)}
	}
	return report.WriteJSON(w, struct {
		Version    int                    `json:"version"`
		Verdict    string                 `json:"verdict"`
		Changes    []snapshot.EntryChange `json:"changes"`
		NotCovered []gap                  `json:"not_covered"`
		Scope      scope                  `json:"scope"`
	}{1, r.verdict, r.Changes, gaps, scope{r.Scope, r.Scope.Message().In(l)}})
}
