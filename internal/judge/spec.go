package judge

import (
	"errors"
	"io/fs"
	"path/filepath"

	"onscope/internal/check/rules/spec"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

var (
	specNotFound = locale.T("the spec %s does not exist; create it, or name another with --spec or `spec` in the config",
		"找不到規格檔 %s；請建立它，或用 --spec 或設定中的 `spec` 指定其他檔案", "找不到规格文件 %s；请创建它，或用 --spec 或配置中的 `spec` 指定其他文件")
	specUnreadable = locale.T("cannot read the spec: %v", "無法讀取規格檔：%v", "无法读取规格文件：%v")
)

// LoadSpec reads the spec at path, which is absolute or relative to the project's root.
func LoadSpec(root, path string) (*work.Spec, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(root, path)
	}
	name, inside := pathname.Within(files.Resolve(root), files.Resolve(path))
	if !inside {
		name = path
	}
	text, err := files.ReadText(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, specNotFound.With(name)
	case err != nil:
		return nil, specUnreadable.With(err)
	}
	return spec.Parse(name, text)
}
