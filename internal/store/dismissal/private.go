package dismissal

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
)

// Version is the format of a file of private dismissals.
const Version = 1

var (
	damaged = locale.T("cannot read the private dismissals in %s: %v; repair or delete that file",
		"無法讀取 %s 中的個人忽略清單：%v，請修復或刪除該檔案", "无法读取 %s 中的个人忽略列表：%v，请修复或删除该文件")
	incomplete = locale.T("it lacks the version or an id", "缺少版本或 id", "缺少版本或 id")
	tooNew     = locale.T("%s has format version %d, and this onscope reads up to %d; upgrade onscope",
		"%s 的格式版本是 %d，這個 onscope 最高只支援 %d，請升級 onscope", "%s 的格式版本是 %d，这个 onscope 最高只支持 %d，请升级 onscope")
)

// privateFile is one project's private dismissals, as stored.
type privateFile struct {
	Version int                `json:"version"`
	Project string             `json:"project"`
	Dismiss []config.Dismissal `json:"dismiss"`
}

func privateDir(stateDir string) string { return filepath.Join(stateDir, "dismissals") }

func privatePath(stateDir, project string) string {
	return filepath.Join(privateDir(stateDir), userdirs.Key(project)+".json")
}

// Private returns the user's own dismissals for a project, which is named by the root of its main work tree.
func Private(stateDir, project string) ([]config.Dismissal, error) {
	path := privatePath(stateDir, project)
	text, err := files.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var stored privateFile
	if err == nil {
		err = json.Unmarshal([]byte(text), &stored)
	}
	switch {
	case stored.Version > Version:
		return nil, tooNew.With(path, stored.Version, Version)
	case err != nil:
		return nil, damaged.With(path, err)
	case stored.Version < 1 || slices.ContainsFunc(stored.Dismiss, func(d config.Dismissal) bool { return len(d.ID) < config.MinIDLength }):
		return nil, damaged.With(path, incomplete)
	}
	return stored.Dismiss, nil
}

// PrivateStore keeps one project's dismissals in the user's state folder.
type PrivateStore struct{ StateDir, Project string }

// List implements Store.
func (s PrivateStore) List() ([]config.Dismissal, error) { return Private(s.StateDir, s.Project) }

// Replace implements Store.
func (s PrivateStore) Replace(id string, with ...config.Dismissal) error {
	dismissals, err := s.List()
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(privateFile{Version, s.Project, replaced(dismissals, id, with)}, "", "  ")
	if err != nil {
		return err
	}
	return save(privatePath(s.StateDir, s.Project), append(data, '\n'), 0o600)
}
