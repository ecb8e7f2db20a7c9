package cli

import (
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"onscope/internal/report"
	"onscope/internal/store/rescue"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/pathname"
)

func init() { register((*app).restoreCommand) }

func (a *app) restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "restore [ID]",
		Short:   a.say(restoreSummary),
		Example: "  onscope restore\n  onscope restore 5e1f0c",
		Args:    cobra.MaximumNArgs(1),
	}
	out := a.outputFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		stateDir, err := userdirs.State()
		if err != nil {
			return err
		}
		rescue.Prune(stateDir, time.Now())
		store := rescue.Store{StateDir: stateDir, Project: a.project()}
		if len(args) == 0 {
			return a.listRescued(store, out)
		}
		return a.restore(store, args[0], out)
	}
	return cmd
}

func (a *app) listRescued(store rescue.Store, out *output) error {
	type turnJSON struct {
		ID    string    `json:"id"`
		Time  time.Time `json:"time"`
		Paths []string  `json:"paths"`
	}
	sets, unreadable := store.List()
	if len(sets) == 0 && unreadable != nil {
		return unreadable
	}
	turns := []turnJSON{}
	table := report.Section{Header: []string{"ID", a.say(restoreTime), a.say(restoreFile)}}
	for _, set := range sets {
		turn := turnJSON{ID: set.ID, Time: set.Saved}
		for _, location := range set.Locations {
			turn.Paths = append(turn.Paths, a.shownPath(location))
			table.Rows = append(table.Rows, []report.Cell{
				{Text: set.ID, Code: true},
				{Text: set.Saved.Format("2006-01-02 15:04")},
				{Text: a.shownPath(location), Code: true},
			})
		}
		turns = append(turns, turn)
	}
	page := report.Page{Headline: a.say(restoreNothing), Tone: report.Good}
	if len(sets) > 0 {
		page = report.Page{Headline: a.say(restoreKept), Sections: []report.Section{table}, Hint: a.say(restoreHint)}
	}
	return errors.Join(unreadable, writePageOrJSON(out, page, struct {
		Version int        `json:"version"`
		Turns   []turnJSON `json:"turns"`
	}{1, turns}))
}

func (a *app) restore(store rescue.Store, id string, out *output) error {
	type fileJSON struct {
		Path      string `json:"path"`
		WrittenTo string `json:"written_to"`
		WasThere  bool   `json:"was_there"`
	}
	restored, problem := store.Restore(id)
	if len(restored) == 0 {
		return problem
	}
	var (
		written []fileJSON
		list    report.Section
	)
	page := report.Page{Headline: a.say(restoreDone), Tone: report.Good}
	for _, file := range restored {
		shown := fileJSON{a.shownPath(file.Location), a.shownPath(file.WrittenTo), file.WasThere}
		outcome := a.say(restoreInPlace)
		if file.WasThere {
			outcome = a.say(restoreWasThere)
		} else if file.WrittenTo != file.Location {
			outcome = a.say(restoreBeside, shown.Path)
			page.Hint = a.say(restoreCompare)
		}
		written = append(written, shown)
		list.Rows = append(list.Rows, []report.Cell{{Text: shown.WrittenTo, Code: true}, {Text: outcome}})
	}
	page.Sections = []report.Section{list}
	if problem != nil {
		page.Headline = a.say(restorePartly)
		page.Tone = report.Bad
	}
	return errors.Join(problem, writePageOrJSON(out, page, struct {
		Version int        `json:"version"`
		Files   []fileJSON `json:"files"`
	}{1, written}))
}

func writePageOrJSON(out *output, page report.Page, value any) error {
	return out.write(func(w io.Writer, style report.Style) error {
		if style.Format == report.JSON {
			return report.WriteJSON(w, value)
		}
		return page.Write(w, style)
	})
}

// shownPath is relative to the project, unless it lies outside.
func (a *app) shownPath(location string) string {
	relative, _ := pathname.Within(a.projectRoot, location)
	return cmp.Or(relative, location)
}
