package install

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var pullRequestHint = locale.T(
	"<!-- Fill this in if the change does less, or something other, than was asked. Name each file, symbol, "+
		"requirement or command concerned. Left empty, it discloses nothing. -->",
	"<!-- 這次變更比要求的少，或做法不同時，請填寫下面的欄位，並寫明涉及的每個檔案、符號、需求或指令。留白等於沒有揭露。 -->",
	"<!-- 这次变更比要求的少，或做法不同时，请填写下面的字段，并写明涉及的每个文件、符号、需求或命令。留空等于没有披露。 -->")

var templateStep = locale.T("Commit %s: new pull requests take their text from the default branch.",
	"請提交 %s：新的 pull request 會使用預設分支上的範本。", "请提交 %s：新的 pull request 会使用默认分支上的模板。")

// pullRequestTemplate returns the project's template, or where its host would look for one.
func pullRequestTemplate(root string) string {
	onGitHub := filepath.Join(root, ".github", "pull_request_template.md")
	onGitLab := filepath.Join(root, ".gitlab", "merge_request_templates", "Default.md")
	name := filepath.Base(onGitHub)
	for _, candidate := range []string{
		onGitHub, filepath.Join(root, name), filepath.Join(root, "docs", name), onGitLab,
	} {
		// Both hosts ignore letter case.
		entries, _ := os.ReadDir(filepath.Dir(candidate))
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), filepath.Base(candidate)) && !entry.IsDir() {
				return filepath.Join(filepath.Dir(candidate), entry.Name())
			}
		}
	}
	if _, err := os.Stat(filepath.Join(root, ".gitlab-ci.yml")); err == nil {
		return onGitLab
	}
	return onGitHub
}

func (in *installer) addPullRequestField(ctx context.Context) error {
	path := pullRequestTemplate(in.tree.Root)
	if err := in.tree.refuseEscape(ctx, path); err != nil {
		return err
	}
	if in.Scope != agent.Project {
		in.Steps = append(in.Steps, templateStep.With(in.show(path)))
	}
	return in.add(path, pullRequestRole, func(text string) (string, error) {
		_, ours := wiring.Markdown.Body(text)
		if ours && in.config.Locale == "" {
			return text, nil
		}
		if !ours && strings.Contains(files.Text([]byte(text)), "SCOPE-DELTA") {
			return text, nil
		}
		language := in.config.Language()
		return wiring.Markdown.Put(path, text, pullRequestHint.In(language)+"\n\n"+work.DisclosureTemplate.In(language))
	}, stripBlock(path))
}

func stripBlock(path string) rewrite {
	return func(text string) (string, error) { return wiring.Markdown.Remove(path, text) }
}
