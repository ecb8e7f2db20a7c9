package judge

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"onscope/internal/check/rules/spec"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

var (
	specNotFound = locale.T(
		"the spec %s does not exist; create it, or name another with --spec or `spec` in the config",
		"找不到規格檔 %s；請建立它，或用 --spec 或設定中的 `spec` 指定其他檔案",
		"找不到规格文件 %s；请创建它，或用 --spec 或配置中的 `spec` 指定其他文件")
	specUnreadable = locale.T("cannot read the spec: %v", "無法讀取規格檔：%v", "无法读取规格文件：%v")
	specNotAsked   = locale.T(
		"the work was not held to %s: what the request asks for is not in it, or was ticked beforehand",
		"這次工作沒有以 %s 為準：要求的事不在其中，或是事先就已勾選",
		"本次工作没有以 %s 为准：要求的事不在其中，或是事先就已勾选")
)

// SpecName returns what reports call the spec at path, and whether it lies in the project.
func SpecName(root, path string) (name string, isInside bool) {
	if name, isInside = pathname.Within(files.Resolve(root), files.Resolve(path)); isInside {
		return name, true
	}
	return path, false
}

// ReadSpec reads one file of a spec, at a path that is absolute or relative to the project's root.
func ReadSpec(root, path string) (spec.File, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(root, path)
	}
	name, _ := SpecName(root, path)
	text, err := files.ReadText(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return spec.File{}, specNotFound.With(name)
	case err != nil:
		return spec.File{}, specUnreadable.With(err)
	}
	return spec.ReadFile(name, text)
}

// maxMentioned is how many of the files that one prompt mentions are looked at.
const maxMentioned = 5

// MentionedSpec returns the first file of the project that a request mentions and picks requirements from, as
// "do T004 to T009 in specs/tasks.md" does. It returns nil if there is none. Folder is where the request was typed.
func MentionedSpec(root, folder, request string) *work.Spec {
	names := slices.Compact(spec.Documents(request))
	for _, name := range names[:min(len(names), maxMentioned)] {
		for _, path := range []string{filepath.Join(folder, name), filepath.Join(root, name), filepath.Clean(name)} {
			if _, isInside := SpecName(root, path); !isInside || !filepath.IsAbs(path) {
				continue
			}
			// A file that is no spec is not the user's mistake, since nobody called it one.
			if file, err := ReadSpec(root, path); err == nil {
				if s := spec.New(work.SpecMentioned, file); spec.Asked(s, []string{request}) != nil {
					return s
				}
				break
			}
		}
	}
	return nil
}

// narrowSpec leaves in the work only the requirements that its requests ask for.
func narrowSpec(w *work.Work) {
	whole := w.Spec
	w.Spec = spec.Asked(whole, w.Requests)
	if w.Spec == nil && whole != nil && whole.Source == work.SpecGiven {
		w.Gaps = append(slices.Clone(w.Gaps), work.Gap{Check: "spec", Reason: specNotAsked.With(whole.Name())})
	}
}
