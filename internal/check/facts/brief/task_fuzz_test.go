package brief

import (
	"slices"
	"testing"

	"onscope/internal/work"
)

func FuzzItemsAndTasks(f *testing.F) {
	f.Add("T012 [P] **Add** `export_rows()` to src/report.py, and use httpx")
	f.Add("步驟 3：新增 docs/api.md，如果有時間再改 charge()")
	f.Fuzz(func(t *testing.T, text string) {
		items := Read(&work.Work{Requests: []string{text}, Plan: text}).Items()
		for _, item := range append(items, ReadTask(text).Item) {
			if slices.Contains(slices.Concat(item.NewFiles, item.Files, item.Symbols), "") {
				t.Errorf("an item names something by an empty name: %+v", item)
			}
		}
	})
}
