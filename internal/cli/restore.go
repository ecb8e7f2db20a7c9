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
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
)

var (
	restoreSummary = locale.T("List, or bring back, uncommitted work that an agent destroyed",
		"列出或取回被 agent 毀掉的未提交內容", "列出或取回被 agent 毁掉的未提交内容")
	restoreNothing = locale.T("there is nothing to restore: no uncommitted work was lost here in the last 14 days",
		"沒有可取回的內容：最近 14 天，這裡沒有遺失任何未提交的內容", "没有可取回的内容：最近 14 天，这里没有丢失任何未提交的内容")
	restoreKept = locale.T("these copies of your uncommitted work are kept for 14 days",
		"以下是你未提交內容的副本，會保留 14 天", "以下是你未提交内容的副本，会保留 14 天")
	restoreHint = locale.T("`onscope restore ID` brings back the files of one turn, and overwrites nothing.",
		"`onscope restore ID` 會取回某個回合的檔案，不會覆寫任何東西。", "`onscope restore ID` 会取回某个回合的文件，不会覆盖任何东西。")
	restoreTime = locale.T("Lost at", "遺失時間", "丢失时间")
	restoreFile = locale.T("File", "檔案", "文件")
	restoreDone = locale.T("your files are back, and nothing was overwritten",
		"檔案已取回，沒有覆寫任何東西", "文件已取回，没有覆盖任何东西")
	restorePartly   = locale.T("only some of your files are back", "只取回了部分檔案", "只取回了部分文件")
	restoreInPlace  = locale.T("restored", "已取回", "已取回")
	restoreWasThere = locale.T("was there already", "原本就在", "原本就在")
	restoreBeside   = locale.T("restored under this name, since %s now holds something else",
		"以這個名稱取回，因為 %s 現在是別的內容", "以这个名称取回，因为 %s 现在是别的内容")
	restoreCompare = locale.T("Compare each .restored file with the one beside it, keep what you need, and delete it.",
		"請將每個 .restored 檔案與旁邊的原檔比對，留下需要的內容後再刪除它。",
		"请将每个 .restored 文件与旁边的原文件比对，留下需要的内容后再删除它。")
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
