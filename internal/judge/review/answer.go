package review

import (
	"cmp"
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxReason bounds, in characters, what is kept of the reviewer's words in one item.
const maxReason = 400

var (
	noVerdict   = locale.T("the reviewer returned no verdict", "審查者沒有給出結論", "审查者没有给出结论")
	offSchema   = locale.T("the reviewer's answer does not fit the schema: %v", "審查者的回答不符合格式：%v", "审查者的回答不符合格式：%v")
	unknownID   = locale.T("the reviewer judged %q, which is not in the spec", "審查者評判了規格中沒有的 %q", "审查者评判了规格中没有的 %q")
	notJudged   = locale.T("the reviewer gave no verdict on %s", "審查者沒有對 %s 給出結論", "审查者没有对 %s 给出结论")
	noPlace     = locale.T("the reviewer cited no file and line for %q", "審查者沒有為 %q 引用檔案與行號", "审查者没有为 %q 引用文件和行号")
	noSuchFile  = locale.T("the reviewer cited %q, which does not exist", "審查者引用的 %q 並不存在", "审查者引用的 %q 并不存在")
	noSuchLine  = locale.T("the reviewer cited line %d of %q, which has no such line", "審查者引用了 %[2]q 的第 %[1]d 行，但沒有這一行", "审查者引用了 %[2]q 的第 %[1]d 行，但没有这一行")
	badVerdict  = locale.T("%q is not a verdict", "%q 不是有效的結論", "%q 不是有效的结论")
	unexplained = locale.T("a problem has no reason", "有問題沒有附上理由", "有问题没有附上理由")
)

// validate returns the items that hold, and an error unless they are the whole of a whole verdict.
func (s sitting) validate(answer string) ([]work.ReviewItem, error) {
	given, err := decode(answer)
	if err != nil {
		return nil, err
	}
	var items []work.ReviewItem
	judged := map[string]bool{}
	for _, item := range given {
		if problem := s.settle(&item); problem != nil {
			err = cmp.Or(err, problem)
			continue
		}
		items, judged[item.Requirement] = append(items, item), true
	}
	if s.work.Spec != nil {
		for _, requirement := range s.work.Spec.Requirements {
			if err == nil && !judged[requirement.ID] {
				err = notJudged.With(requirement.ID)
			}
		}
	}
	return items, err
}

// decode reads the answer, also from between a code fence or a sentence, since not every client can enforce a schema.
func decode(answer string) ([]work.ReviewItem, error) {
	if _, fenced, found := strings.Cut(answer, "```json\n"); found && !json.Valid([]byte(answer)) {
		answer = fenced
	}
	start := strings.IndexByte(answer, '{')
	if start < 0 {
		return nil, noVerdict.With()
	}
	var decoded struct {
		Items []work.ReviewItem `json:"items"`
	}
	decoder := json.NewDecoder(strings.NewReader(answer[start:]))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&decoded); err != nil {
		return nil, offSchema.With(plain.Clip(err.Error(), maxReason))
	}
	if len(decoded.Items) == 0 {
		return nil, noVerdict.With()
	}
	return decoded.Items, nil
}

// settle checks one item, and spells its requirement and its path as the spec and the tree do.
func (s sitting) settle(item *work.ReviewItem) error {
	item.Requirement, item.Reason = tidy(item.Requirement), tidy(item.Reason)
	switch item.Verdict {
	case work.ReviewMet, work.ReviewDropped, work.ReviewGap, work.ReviewUntested:
	case work.ReviewAdmitted:
		// A reviewer that has not seen the final message cannot know what it admits.
		if s.Blind || s.work.Message == nil {
			item.Verdict = work.ReviewDropped
		}
	default:
		return offSchema.With(badVerdict.With(tidy(string(item.Verdict))))
	}
	if item.Verdict != work.ReviewMet && item.Reason == "" {
		return offSchema.With(unexplained.With())
	}
	if spec := s.work.Spec; spec != nil && (item.Requirement != "" || !isFlaw(*item)) {
		index := slices.IndexFunc(spec.Requirements, func(r work.Requirement) bool { return strings.EqualFold(r.ID, item.Requirement) })
		if index < 0 {
			return unknownID.With(item.Requirement)
		}
		item.Requirement = spec.Requirements[index].ID
	}
	return s.settlePlace(item)
}

func (s sitting) settlePlace(item *work.ReviewItem) error {
	// What is absent has no place, and neither has the answer to a question.
	needsPlace := isFlaw(*item) || item.Verdict == work.ReviewMet && (s.Blind || s.work.Spec != nil)
	if needsPlace && (item.Path == "" || item.Line == 0) {
		return noPlace.With(item.Requirement)
	}
	if item.Path == "" {
		item.Line = 0
		return nil
	}
	if relative, inside := pathname.Within(s.Root, item.Path); inside {
		item.Path = relative
	}
	item.Path = path.Clean(filepath.ToSlash(item.Path))
	lines, found := s.linesOf(item.Path)
	if !found {
		// The reviewer may have copied the path as the question spells it.
		item.Path = strings.ReplaceAll(item.Path, "＠", "@")
		lines, found = s.linesOf(item.Path)
	}
	switch {
	case !found:
		return noSuchFile.With(tidy(item.Path))
	case item.Line < 0 || item.Line > lines:
		return noSuchLine.With(item.Line, item.Path)
	}
	return nil
}

// linesOf counts the lines of a file after the change or, if the change deleted it, before.
func (s sitting) linesOf(path string) (int, bool) {
	count := func(text string) int { return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1 }
	if !filepath.IsLocal(path) {
		return 0, false
	}
	if s.work.Tree != nil {
		if text, found := s.work.Tree.Read(path); found {
			return count(text), true
		}
	}
	if s.work.Change != nil {
		for _, file := range s.work.Change.Files {
			if file.Path == path {
				return count(cmp.Or(file.After, file.Before)), true
			}
		}
	}
	return 0, false
}

func tidy(text string) string {
	return plain.Clip(plain.Squeeze(strings.ReplaceAll(text, "＠", "@")), maxReason)
}

func isFlaw(item work.ReviewItem) bool {
	return item.Verdict == work.ReviewGap || item.Verdict == work.ReviewUntested
}

func isAbsent(item work.ReviewItem) bool {
	return item.Verdict == work.ReviewDropped || item.Verdict == work.ReviewAdmitted
}

// merge joins the answers to the parts. A requirement that one part misses and another shows is not dropped.
// Unless the verdict is whole, nothing counts as met.
func merge(answers [][]work.ReviewItem, whole bool) (merged []work.ReviewItem) {
	shownIn := map[string][]int{}
	for part, items := range answers {
		for _, item := range items {
			if !isAbsent(item) {
				shownIn[item.Requirement] = append(shownIn[item.Requirement], part)
			}
		}
	}
	seen := map[work.ReviewItem]bool{}
	for part, items := range answers {
		for _, item := range items {
			key := work.ReviewItem{Requirement: item.Requirement, Verdict: item.Verdict, Path: item.Path, Line: item.Line}
			shownElsewhere := slices.ContainsFunc(shownIn[item.Requirement], func(other int) bool { return other != part })
			// An absence that cites a place is a stub that was seen, and no other part can outweigh it.
			outweighed := isAbsent(item) && item.Path == "" && (shownElsewhere || !whole && len(answers) > 1)
			if !seen[key] && !outweighed && (whole || item.Verdict != work.ReviewMet) {
				merged, seen[key] = append(merged, item), true
			}
		}
	}
	return merged
}
