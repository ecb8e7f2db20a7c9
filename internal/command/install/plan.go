package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"onscope/internal/agent"
	"onscope/internal/read/jsondoc"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
)

var (
	cannotRead  = locale.T("cannot read %s: %v", "無法讀取 %s：%v", "无法读取 %s：%v")
	cannotWrite = locale.T("cannot write %s: %v", "無法寫入 %s：%v", "无法写入 %s：%v")
	notUTF8     = locale.T("%s is not UTF-8 text; save it as UTF-8", "%s 不是 UTF-8 文字檔，請改存成 UTF-8", "%s 不是 UTF-8 文本文件，请另存为 UTF-8")
	raced       = locale.T("%s changed while onscope was working; run the command again",
		"%s 在 onscope 處理期間被修改了，請再執行一次", "%s 在 onscope 处理期间被修改了，请再运行一次")
	notUndone = locale.T("%v; and %s could not be put back: %v", "%v；而且 %s 無法還原：%v", "%v；而且 %s 无法还原：%v")
)

// Plan is all that init or uninstall is about to do. Making one writes nothing.
type Plan struct {
	Scope agent.Scope
	// Clients are those that the plan installs or removes.
	Clients []*agent.Client
	// Warnings say what is not guarded, and Steps what is left for the user to do.
	Warnings, Steps []locale.Message

	removes  bool
	places   agent.Places
	receipts receipts
	edits    []*edit
}

// content is a file's bytes, or its absence.
type content struct {
	text   string
	exists bool
}

// edit is what a plan does to one file. Paths that lead to the same file share one.
type edit struct {
	path, target  string
	role          role
	before, after content
	// receipt is saved if it is set, and any old one is dropped, when renewsReceipt is.
	receipt       *receipt
	renewsReceipt bool
}

// rewrite turns a file's text into another.
type rewrite func(text string) (string, error)

func readContent(path string) (content, error) {
	data, err := files.Read(path, files.MaxText)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return content{}, nil
	case err != nil:
		return content{}, cannotRead.With(path, err)
	}
	return content{string(data), true}, nil
}

func (p *Plan) open(path string, role role) (*edit, error) {
	target := files.Resolve(path)
	if i := slices.IndexFunc(p.edits, func(e *edit) bool { return e.target == target }); i >= 0 {
		return p.edits[i], nil
	}
	before, err := readContent(path)
	if err != nil {
		return nil, err
	}
	p.edits = append(p.edits, &edit{path: path, target: target, role: role, before: before, after: before})
	return p.edits[len(p.edits)-1], nil
}

// add plans to put something of ours into a file. Strip is what uninstall will do to it.
func (p *Plan) add(path string, role role, put, strip rewrite) error {
	e, err := p.open(path, role)
	if err != nil {
		return err
	}
	if role != excludeRole && (!utf8.ValidString(e.before.text) || strings.Contains(e.before.text, "\x00")) {
		return notUTF8.With(path)
	}
	text, err := put(e.after.text)
	if err != nil || text == e.after.text {
		return err
	}
	e.after = content{text, true}
	if untouched, _ := strip(e.before.text); untouched == e.before.text {
		stripped, _ := strip(text)
		e.receipt, e.renewsReceipt = receiptFor(e.before, stripped), true
	}
	return nil
}

// take plans to remove what is ours from a file, and the file too if only that made it exist.
func (p *Plan) take(path string, role role, strip rewrite) error {
	// A file that is not ours need not be readable.
	if text, _ := files.ReadText(path); !strings.Contains(strings.ToLower(text), ProgramName) && role != hooksRole {
		return nil
	}
	e, err := p.open(path, role)
	if err != nil || !e.after.exists {
		return err
	}
	if strings.Contains(e.before.text, "\x00") && strings.Contains(files.Text([]byte(e.before.text)), ProgramName) {
		return notUTF8.With(path)
	}
	stripped, err := strip(e.after.text)
	if err != nil || stripped == e.after.text {
		return err
	}
	e.after, e.renewsReceipt = p.receipts.restore(e.target, stripped), true
	return nil
}

// isHollow reports whether nothing of a file is left but its frame.
func isHollow(text string) bool {
	text = strings.TrimSpace(strings.TrimPrefix(text, jsondoc.ByteOrderMark))
	return text == "" || text == "{}"
}

// Action is what happens to a file.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Remove Action = "remove"
)

// Change is one file that a plan changes.
type Change struct {
	// Path is relative to the root if the file is inside it.
	Path   string `json:"path"`
	Action Action `json:"action"`
	// Holds names onscope's part of the file: hooks, rules, ask, reviewer, config, git-exclude or pr-template.
	Holds string `json:"holds"`
	Diff  string `json:"diff"`
}

// Changes lists the files that the plan changes.
func (p *Plan) Changes() []Change {
	changes := []Change{}
	for _, e := range p.changed() {
		change := Change{Path: p.show(e.path), Action: Update, Holds: string(e.role)}
		from, to := change.Path, change.Path
		if !e.before.exists {
			change.Action, from = Create, "/dev/null"
		} else if !e.after.exists {
			change.Action, to = Remove, "/dev/null"
		}
		change.Diff = udiff.Unified(from, to, e.before.text, e.after.text)
		changes = append(changes, change)
	}
	return changes
}

func (p *Plan) changed() []*edit {
	return slices.DeleteFunc(slices.Clone(p.edits), func(e *edit) bool { return e.before == e.after })
}

func (p *Plan) show(path string) string { return Shorten(p.places.Root, path) }

// Shorten returns a path relative to the root if it lies inside, and otherwise as it is.
func Shorten(root, path string) string {
	if relative, inside := pathname.Within(root, path); inside {
		return relative
	}
	return path
}

// Apply carries the plan out. If a file cannot be written, those before it are put back.
func (p *Plan) Apply() error {
	edits := p.changed()
	for _, e := range edits {
		if now, err := readContent(e.path); err != nil || now != e.before {
			return raced.With(e.path)
		}
	}
	if err := p.receipts.keep(edits, p.places); err != nil {
		p.Warnings = append(p.Warnings, noReceipt.With(err))
	}
	for i, e := range edits {
		if err := p.write(e, e.after); err != nil {
			p.prune(filepath.Dir(e.path))
			return p.undo(edits[:i], cannotWrite.With(e.path, err))
		}
	}
	for _, e := range edits {
		if e.renewsReceipt && e.receipt == nil {
			p.receipts.drop(e.target)
		}
	}
	return nil
}

func (p *Plan) undo(done []*edit, cause error) error {
	for _, e := range slices.Backward(done) {
		if err := p.write(e, e.before); err != nil {
			cause = notUndone.With(cause, e.path, err)
		}
	}
	return cause
}

func (p *Plan) write(e *edit, to content) error {
	if to.exists {
		return files.Write(e.target, []byte(to.text), 0o644)
	}
	if err := os.Remove(e.target); err != nil {
		return err
	}
	p.prune(filepath.Dir(e.path))
	return nil
}

// prune removes a folder, and those above it, while they are empty and were not there before init.
func (p *Plan) prune(dir string) {
	for ; dir != p.places.Root && dir != p.places.Home; dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || !isEmptyDir(dir) {
			return
		}
		if _, wasThere := p.receipts.load(dir); wasThere {
			p.receipts.drop(dir)
			return
		}
		if os.Remove(dir) != nil {
			return
		}
	}
}

func isEmptyDir(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && len(entries) == 0
}
