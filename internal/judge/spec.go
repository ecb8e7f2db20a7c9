package judge

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"onscope/internal/check/rules/spec"
	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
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
