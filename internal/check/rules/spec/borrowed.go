package spec

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/work"
)

// fewestBorrowers is how many requirements must rest on one old test before that is a fault. A refactoring, or
// the two halves of one behaviour, may fairly cite the same test twice.
const fewestBorrowers = 3

// refuteBorrowedTests takes back "met" where the only test cited is an old one that serves for several requirements,
// and shares no word with this one.
func (v *verifier) refuteBorrowedTests(standings []standing, cited []citations) {
	if v.work.Change == nil || v.work.Tree == nil {
		return
	}
	borrowers := map[citedTest][]int{}
	for i, s := range standings {
		if test, isOnly := v.onlyTest(cited[i]); isOnly && s.state == work.Met {
			borrowers[test] = append(borrowers[test], i)
		}
	}
	for test, indexes := range borrowers {
		if len(indexes) < fewestBorrowers {
			continue
		}
		source, isOld := v.oldSource(test)
		terms := brief.TermsOf(source)
		for _, i := range indexes {
			if s := &standings[i]; isOld && brief.TermsOf(s.Text).Shared(terms) == 0 {
				s.refuteTest(test, len(indexes), terms)
			}
		}
	}
}

func (s *standing) refuteTest(test citedTest, borrowers int, terms brief.Terms) {
	name := cmp.Or(test.name, test.file)
	s.detail = borrowedTest.With(name, borrowers)
	if test.name == "" && !brief.TermsOf(s.Text).ComparableWith(terms) {
		// A whole file may well cover a Chinese requirement without sharing a word with it.
		s.state = work.Unchecked
		return
	}
	s.state = work.Missing
	s.fault = &fault{name, s.detail}
}

// onlyTest returns the one test that is cited: by its name or else, with no name, by its file.
func (v *verifier) onlyTest(c citations) (citedTest, bool) {
	var tests []citedTest
	for _, test := range c.tests {
		tests = append(tests, citedTest{name: test.inSource()})
	}
	for _, file := range c.files {
		if found, _ := v.locate(file.path); len(c.tests) == 0 && v.isTestFile(found) {
			tests = append(tests, citedTest{file: found})
		}
	}
	if tests = slices.Compact(tests); len(tests) != 1 {
		return citedTest{}, false
	}
	return tests[0], true
}

// oldSource returns the text of a test, and reports whether this work left it as it was.
func (v *verifier) oldSource(test citedTest) (source string, isOld bool) {
	files := []string{test.file}
	if test.name != "" {
		files = v.work.Tree.FilesWith(test.name)
	}
	for _, file := range files {
		text, _ := v.work.Tree.Read(file)
		body := bodyOf(text, test.name)
		if body == "" || lists.Is("document", path.Ext(file)) {
			continue
		}
		if v.wasWritten(file, body) {
			return "", false
		}
		source += body
	}
	return source, source != ""
}

func (v *verifier) wasWritten(file, body string) bool {
	if at := slices.IndexFunc(v.changed, func(f work.File) bool { return f.Path == file }); at >= 0 {
		return !strings.Contains(v.changed[at].Before, strings.TrimSpace(body))
	}
	// An earlier turn of the session may have written it.
	return v.work.Commands != nil && slices.ContainsFunc(v.work.Commands.Writes, func(w work.Write) bool {
		return endsInPath(w.Path, file)
	})
}

// bodyOf returns the first line that holds a name, and the lines indented under it. Without a name it returns all.
func bodyOf(text, name string) string {
	if name == "" {
		return text
	}
	var body strings.Builder
	depth := -1
	for line := range strings.Lines(text) {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		isFiller := strings.Trim(line, " \t\n{") == ""
		if depth < 0 && hasWord(line, name, false) {
			depth = indent
		} else if depth >= 0 && indent <= depth && !isFiller {
			break
		}
		if depth >= 0 {
			body.WriteString(line)
		}
	}
	return body.String()
}
