package specfile_test

import (
	"fmt"
	"strings"
	"testing"

	"onscope/internal/read/specfile"
)

var specs = []struct{ name, text, want string }{
	{"list", "# Export\n\n- R1: add CSV\n- R2 add JSON\n", "3 R1=add CSV; 4 R2=add JSON"},
	{"checkboxes", "- [ ] REQ-1. one\n- [x] [REQ-2] two\n* [ ] `REQ-3` - three", "1 REQ-1=one; 2 REQ-2=two; 3 REQ-3=three"},
	{"bold and full width", "**R1**：匯出\n\n**R2：** 匯入\n\nＲ３、刪除", "1 R1=匯出; 3 R2=匯入; 5 R3=刪除"},
	{"Chinese ids", "## 需求 1：匯出\n## 需求2 匯入", "1 需求 1=匯出; 2 需求2=匯入"},
	{"headings own their body", "## R1 Export\nAs CSV.\n- with a header\n## R2: Import\n## Notes\nLater.", "1 R1=Export As CSV. with a header; 4 R2=Import"},
	{"table", "| ID | What | Priority |\n|---|---|---|\n| FR-01 | `a|b` | high |\n| FR-02 | two | |", "3 FR-01=`a|b` | high; 4 FR-02=two"},
	{"table without outer bars", "ID | What\n---|---\nR1 | one", "3 R1=one"},
	{"wrapped item", "- R1: one\n  and more\n  - detail\n\nClosing words.", "1 R1=one and more detail"},
	{"parts", "- R1: whole\n  - R1.1: part\n- R11: other", "1 R1=whole; 2 R1.1=part; 3 R11=other"},
	{"own prefix", "- AUTH-1 sign in\n- AUTH-2 sign out", "1 AUTH-1=sign in; 2 AUTH-2=sign out"},
	{"plain list", "Do this:\n\n1. one\n   - detail\n1. two\n\n## Notes\n- aside", "3 R1=one detail; 5 R2=two"},
	{"Chinese numbering", "1、匯出\n2、匯入\n\n## 不在範圍內\n- 列印", "1 R1=匯出; 2 R2=匯入"},
	{"words that look like ids", "- S3: upload\n- UTF-8 names\n- OAuth2: login\n- P0: fast\n- P0: safe",
		"1 R1=S3: upload; 2 R2=UTF-8 names; 3 R3=OAuth2: login; 4 R4=P0: fast; 5 R5=P0: safe"},
	{"numbered headings", "## 1. Export\n## 2. Import", "1 R1=Export; 2 R2=Import"},
	{"an item without an id is kept", "- R1: one\n- two\n- Note: aside", "1 R1=one; 2 L2=two"},
	{"references are no duplicates", "- [R1](#r1)\n\n## R1: one\n\n## Notes\n- R1 needs a database\n\nR1 comes first.", "3 R1=one"},
	{"code, comments and front matter", "---\ntags: x\nmore:\n- R7: no\n---\n- R1: one\n\n<!--\n- R2: no\n-->\n# Sample\n```\n- R3: no\n```", "6 R1=one"},
	{"withdrawn", "- R1: one\n- ~~R2: no~~\n\n**Out of scope**\n- R3: no", "1 R1=one"},
	{"pasted with colour codes", "\x1b[1m1. one\x1b[0m\x00\n\u200b2. two", "1 R1=one; 2 R2=two"},
	{"marks without a space", "1.匯出\n2.Import\n3.x too\n\n-刪除\n-race too", "1 R1=匯出; 2 R2=Import 3.x too; 5 R3=刪除 -race too"},
	{"Chinese numerals", "一、背景\n（二）匯出\n③ 匯入", "2 R1=匯出; 3 R2=匯入"},
	{"Chinese numerals over a list", "一、需求\n1. 匯出\n\n二、時程", "2 R1=匯出"},
	{"pasted from a spreadsheet", "R1\tone\nR2\ttwo", "1 R1=one; 2 R2=two"},
	{"a row without an id is kept", "| ID | What |\n|-|-|\n| R1 | one |\n| | two |\n| **Later** | |\n| | |", "3 R1=one; 4 L4=two"},
	{"BOM and CRLF", "\ufeff- R1: one\r\n- r2: two\r\n", "1 R1=one; 2 r2=two"},
}

func TestParse(t *testing.T) {
	for _, test := range specs {
		t.Run(test.name, func(t *testing.T) {
			parsed, err := specfile.Parse("SPEC.md", test.text)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, r := range parsed.Requirements {
				got = append(got, fmt.Sprintf("%d %s=%s", r.Line, r.ID, r.Text))
			}
			if joined := strings.Join(got, "; "); joined != test.want {
				t.Errorf("got  %s\nwant %s", joined, test.want)
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range specs {
		f.Add(test.text)
	}
	for _, form := range forms(f) {
		f.Add(form.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := specfile.Parse("SPEC.md", text)
		if err != nil {
			return
		}
		seen := map[string]bool{}
		for _, r := range parsed.Requirements {
			if seen[specfile.Key(r.ID)] {
				t.Errorf("the id %s is given twice", r.ID)
			}
			seen[specfile.Key(r.ID)] = true
			if r.ID == "" || r.Line < 1 || r.Line > strings.Count(text, "\n")+1 {
				t.Errorf("bad requirement %+v", r)
			}
		}
	})
}
