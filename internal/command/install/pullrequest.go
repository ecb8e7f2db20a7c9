package install

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/system/files"
	"onscope/internal/work"
)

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
