package snapshot

import (
	"strings"
	"time"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// Gap is something within the snapshot's paths that was not examined in full.
type Gap struct {
	Path string
	// Lost marks what the snapshot covered, and could not be examined for the diff.
	Lost   bool
	Reason locale.Message
}

var (
	gapLine       = locale.T("not covered  %s: %s", "未涵蓋  %s：%s", "未涵盖  %s：%s")
	sparseFile    = locale.T("a sparse file with over %d GiB of holes, compared by size and change time only", "稀疏檔案的空洞超過 %d GiB，只比對大小與變更時間", "稀疏文件的空洞超过 %d GiB，只比对大小和更改时间")
	unreadFile    = locale.T("its content could not be read (%s)", "無法讀取內容（%s）", "无法读取内容（%s）")
	unreadGitData = locale.T("HEAD, refs, stash and index could not be read (%s)", "無法讀取 HEAD、參照、stash 與索引（%s）", "无法读取 HEAD、引用、stash 和索引（%s）")
)

// Message describes the gap in one line that is safe for a terminal.
func (g Gap) Message() locale.Message { return gapLine.With(plain.Line(g.Path), g.Reason) }

// NotCovered lists what could not be examined when the snapshot was taken. It is never nil.
func (s *Snapshot) NotCovered() []Gap {
	gaps := []Gap{}
	for _, e := range s.entries {
		if e.problem != "" {
			gaps = append(gaps, s.gap(e, false))
		}
	}
	return gaps
}

func (s *Snapshot) gap(e *entry, lost bool) Gap {
	reason := unreadFile.With(plain.Line(e.problem))
	switch {
	case e.kind == repository:
		reason = unreadGitData.With(plain.Line(e.problem))
	case e.problem == mostlyHoles:
		reason = sparseFile.With(MaxHoles >> 30)
	}
	return Gap{Path: s.display(e.path), Lost: lost, Reason: reason}
}

// Scope is what a snapshot covers, and so all that a diff speaks for.
type Scope struct {
	Taken    time.Time `json:"taken"`
	Paths    []string  `json:"paths"`
	Excluded []string  `json:"excluded"`
	// Files counts everything that is not a folder.
	Files        int  `json:"files"`
	Folders      int  `json:"folders"`
	Repositories int  `json:"repositories"`
	StatOnly     bool `json:"stat_only"`
	Rehashed     bool `json:"rehashed"`
}

// Scope returns what the snapshot covers.
func (s *Snapshot) Scope() Scope {
	scope := Scope{Taken: s.taken.UTC().Truncate(time.Second), StatOnly: s.statOnly, Excluded: []string{}}
	for _, root := range s.roots {
		scope.Paths = append(scope.Paths, readable(root))
	}
	for _, path := range s.excluded {
		scope.Excluded = append(scope.Excluded, s.display(path))
	}
	for _, e := range s.entries {
		switch {
		case e.kind == folder:
			scope.Folders++
		case e.kind == repository && e.problem == "":
			scope.Repositories++
		case e.item == "":
			scope.Files++
		}
	}
	return scope
}

var (
	scopeStatement = locale.T("Scope: %s (files: %d, folders: %d), untracked and ignored files included: %s, modes, owners and link targets.%s%s "+
		"Nothing is claimed beyond this: not other folders, the network, or a change that was undone in between.",
		"範圍：%s（檔案 %d 個、資料夾 %d 個），含未追蹤與被忽略的檔案：%s、權限、擁有者與連結目標。%s%s"+
			"除此之外一概不做保證：不含其他資料夾、網路，也不含期間改了又復原的變更。",
		"范围：%s（文件 %d 个、文件夹 %d 个），含未跟踪和被忽略的文件：%s、权限、所有者和链接目标。%s%s"+
			"除此之外一概不作保证：不含其他文件夹、网络，也不含期间改了又还原的更改。")
	byStat   = locale.T("size and change time (content was not hashed)", "大小與變更時間（未計算內容雜湊）", "大小和更改时间（未计算内容哈希）")
	byHash   = locale.T("content by SHA-256 (read again only where size and change time cannot vouch for it)", "內容的 SHA-256（大小與變更時間不足以證明時才重新讀取）", "内容的 SHA-256（大小和更改时间不足以证明时才重新读取）")
	byRehash = locale.T("content by SHA-256 (all read again)", "內容的 SHA-256（全部重新讀取）", "内容的 SHA-256（全部重新读取）")
	gitScope = locale.T(" Git (repositories: %d): HEAD, refs, stash, index entries, config and hooks, but not objects or reflogs.",
		"Git（儲存庫 %d 個）：HEAD、參照、stash、索引項目、設定與 hook，不含物件與 reflog。",
		"Git（仓库 %d 个）：HEAD、引用、stash、索引条目、配置和 hook，不含对象和 reflog。")
	leftOut = locale.T(" Left out: %s.", "已排除：%s。", "已排除：%s。")
)

// Message is the scope statement, with which every report of a diff ends.
func (s Scope) Message() locale.Message {
	method := byHash
	if s.StatOnly {
		method = byStat
	} else if s.Rehashed {
		method = byRehash
	}
	var gitPart, excludedPart locale.Message
	if s.Repositories > 0 {
		gitPart = gitScope.With(s.Repositories)
	}
	if len(s.Excluded) > 0 {
		excludedPart = leftOut.With(plain.Line(strings.Join(s.Excluded, ", ")))
	}
	return scopeStatement.With(plain.Line(strings.Join(s.Paths, ", ")), s.Files, s.Folders, method, gitPart, excludedPart)
}
