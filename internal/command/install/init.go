package install

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
)

var (
	noSuchScope = locale.T("%s has no files for the %s scope here; choose another --scope",
		"%s 在這裡沒有 %s 範圍可用的檔案，請改用其他 --scope", "%s 在这里没有 %s 范围可用的文件，请改用其他 --scope")
	trackedMain = locale.T("git tracks %s, and %s has no other file for the local scope; choose --scope project to share onscope with the team, or --scope user for yourself",
		"%s 已由 git 追蹤，而 %s 沒有其他可供 local 範圍使用的檔案；要與團隊共用請用 --scope project，只給自己用請用 --scope user",
		"%s 已被 git 跟踪，而 %s 没有其他可供 local 范围使用的文件；要与团队共用请用 --scope project，只给自己用请用 --scope user")
	trackedRules = locale.T("git tracks %s, so it was left alone and %s is not given onscope's rules; its hooks work without them. For the rules too, choose --scope project or --scope user.",
		"%s 已由 git 追蹤，因此沒有更動，%s 不會收到 onscope 的規則；hook 仍可運作。若也要規則，請改用 --scope project 或 --scope user。",
		"%s 已被 git 跟踪，因此没有改动，%s 不会收到 onscope 的规则；hook 仍可工作。若也要规则，请改用 --scope project 或 --scope user。")
	skipped  = locale.T("%s was skipped and is not guarded: %v", "已略過 %s，它沒有受到把關：%v", "已跳过 %s，它没有受到把关：%v")
	noneSeen = locale.T("No client was found on this machine, so the files are for %s. Name another with --agent.",
		"這台電腦上找不到任何用戶端，因此寫入的是 %s 的檔案。可用 --agent 指定其他用戶端。", "这台电脑上找不到任何客户端，因此写入的是 %s 的文件。可用 --agent 指定其他客户端。")
	rulesOnly = locale.T("%s gets the rules text only. That is a request: nothing is enforced or checked there.",
		"%s 只會收到規則文字。那只是請求：在那裡不會強制執行，也不會檢查。", "%s 只会收到规则文字。那只是请求：在那里不会强制执行，也不会检查。")
	notOurs = locale.T("%s is not onscope's, so it was left alone. A prompt that starts with ask: is read-only all the same.",
		"%s 不是 onscope 的檔案，因此沒有更動。以「問：」或 ask: 開頭的提示仍然是唯讀。", "%s 不是 onscope 的文件，因此没有改动。以“问：”或 ask: 开头的提示仍然是只读。")
	ownReviewer = locale.T("%s is not onscope's, so it was left alone.", "%s 不是 onscope 的檔案，因此沒有更動。", "%s 不是 onscope 的文件，因此没有改动。")
	noSubagent  = locale.T("%s gets no reviewer subagent, because its subagents cannot be limited to read tools. The review at the end of a turn does not need one.",
		"%s 的 subagent 無法限制為只用讀取工具，因此不會安裝審查 subagent。回合結束時的審查不需要它。",
		"%s 的 subagent 无法限制为只用读取工具，因此不会安装审查 subagent。回合结束时的审查不需要它。")
	nowHidden = locale.T("%s was yours and not yet committed; git now ignores it. Use --scope project if you mean to commit it.",
		"%s 是你原有且尚未提交的檔案，現在 git 會忽略它。若打算提交，請改用 --scope project。", "%s 是你原有且尚未提交的文件，现在 git 会忽略它。若打算提交，请改用 --scope project。")
	commitStep = locale.T("Commit these files. A teammate without onscope is warned at the start of a session, and can work as before.",
		"請提交這些檔案。沒有安裝 onscope 的隊友會在工作階段開始時看到提醒，仍可照常工作。", "请提交这些文件。没有安装 onscope 的队友会在会话开始时看到提醒，仍可照常工作。")
	doctorStep = locale.T("Run `onscope doctor` to prove that the guard fires.", "執行 `onscope doctor`，確認把關真的會觸發。", "运行 `onscope doctor`，确认把关真的会触发。")
)

// Request is what init is asked for. An empty Preset or Locale leaves the config as it is.
type Request struct {
	Root  string
	Scope agent.Scope
	// Agents are names of clients. With none, those on this machine are taken.
	Agents              []string
	Preset              config.Preset
	Locale              locale.Locale
	PullRequestTemplate bool
	// Executable is the running binary.
	Executable string
}

// installer is a plan for init in the making.
type installer struct {
	*Plan
	tree    worktree
	config  config.Config
	program string
	// paths are the files that hold our part once the plan is carried out.
	paths []string
}

// PlanInit works out every edit that installs the guard.
func PlanInit(ctx context.Context, request Request) (*Plan, error) {
	in := installer{Plan: newPlan(request.Root, request.Scope), tree: worktreeAt(request.Root)}
	sites, err := in.chooseSites(ctx, request.Agents)
	if err != nil {
		return nil, err
	}
	if err := in.settle(ctx, request); err != nil {
		return nil, err
	}
	var binaryWarning locale.Message
	in.program, binaryWarning = chooseProgram(request.Scope, request.Executable)
	for _, s := range sites {
		if err := in.install(ctx, s); err != nil {
			return nil, err
		}
	}
	if request.PullRequestTemplate {
		if err := in.addPullRequestField(ctx); err != nil {
			return nil, err
		}
	}
	guards := slices.ContainsFunc(sites, func(s site) bool { return s.Settings != "" })
	if guards && !binaryWarning.IsZero() {
		in.Warnings = slices.Insert(in.Warnings, 0, binaryWarning)
	}
	if guards && in.Scope == agent.Project {
		in.Steps = append(in.Steps, commitStep.With())
	}
	if guards {
		in.Steps = append(in.Steps, doctorStep.With())
	}
	return in.Plan, in.settleWithGit()
}

func newPlan(root string, scope agent.Scope) *Plan {
	return &Plan{Scope: scope, places: placesAt(root), receipts: openReceipts()}
}

func named(names []string) ([]*agent.Client, error) {
	var found []*agent.Client
	for _, name := range names {
		client, err := clients.All().Find(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		if !slices.Contains(found, client) {
			found = append(found, client)
		}
	}
	return found, nil
}

// chooseSites refuses a client that was named and does not fit the scope, and skips one that was only detected.
func (in *installer) chooseSites(ctx context.Context, names []string) ([]site, error) {
	wanted, err := named(names)
	if len(names) == 0 {
		if wanted = detect(in.Scope, in.places); len(wanted) == 0 {
			wanted = clients.All()[:1]
			in.Warnings = append(in.Warnings, noneSeen.With(wanted[0].Title))
		}
	}
	var sites []site
	for _, client := range wanted {
		s := siteOf(client, in.Scope, in.places)
		if err = in.misfit(ctx, s); err == nil {
			sites, in.Clients = append(sites, s), append(in.Clients, client)
		} else if len(names) > 0 {
			return nil, err
		} else {
			in.Warnings = append(in.Warnings, skipped.With(client.Title, err))
		}
	}
	if len(sites) == 0 {
		return nil, err
	}
	return sites, nil
}

func (in *installer) misfit(ctx context.Context, s site) error {
	if s.main() == "" {
		return noSuchScope.With(s.client.Title, string(s.scope))
	}
	shared, err := in.isTeams(ctx, s.main())
	if shared {
		return trackedMain.With(in.show(s.main()), s.client.Title)
	}
	return err
}

// isTeams reports whether a local installation has to keep its hands off a file.
func (in *installer) isTeams(ctx context.Context, path string) (bool, error) {
	if in.Scope != agent.Local {
		return false, nil
	}
	return in.tree.tracks(ctx, path)
}

// settle plans the config's new keys, and finds the configuration that the rules have to match.
func (in *installer) settle(ctx context.Context, request Request) error {
	loaded, err := configOf(in.Scope, in.places.Root)
	if err != nil {
		return err
	}
	in.config = loaded.Config
	in.config.Preset, in.config.Locale = cmp.Or(request.Preset, loaded.Preset), cmp.Or(request.Locale, loaded.Locale)
	for _, key := range [][2]string{{"preset", string(request.Preset)}, {"locale", string(request.Locale)}} {
		if key[1] == "" {
			continue
		}
		if err := cmp.Or(in.tree.refuseEscape(ctx, configFile(in.Scope, in.places.Root)), in.configure(key[0], key[1])); err != nil {
			return err
		}
	}
	return nil
}

// language keeps that of an earlier init, so that a teammate's environment does not rewrite the team's files.
func (in *installer) language(s site) locale.Locale {
	rules, _ := s.rules()
	return cmp.Or(in.config.Locale, languageOf(rules), in.config.Language())
}

func (in *installer) install(ctx context.Context, s site) error {
	language := in.language(s)
	for _, file := range s.written() {
		isRules := file.role == rulesRole || file.role == overrideRole
		if isRules && file.path != s.rulesFile() {
			continue
		}
		shared, err := in.isTeams(ctx, file.path)
		switch err = cmp.Or(err, in.tree.refuseEscape(ctx, file.path)); {
		case err != nil:
		case shared:
			in.leaveToTeam(ctx, s, file, isRules)
		case file.role == hooksRole:
			err = in.addHooks(s, file, language)
		case isRules:
			err = in.addRules(s, file, language)
		case file.role == askRole || in.config.Preset == config.Unattended:
			err = in.addPrompt(s, file, language)
		case !slices.ContainsFunc(installedSites(in.places), func(other site) bool { return other.scope != s.scope && other.Reviewer == file.path }):
			err = in.take(file.path, file.role, s.stripper(file))
		}
		if err != nil {
			return err
		}
	}
	in.advise(s)
	return nil
}

func (in *installer) leaveToTeam(ctx context.Context, s site, file guardFile, isRules bool) {
	switch {
	case in.tree.hasCommitted(ctx, file.path):
	case isRules:
		in.Warnings = append(in.Warnings, trackedRules.With(in.show(file.path), s.client.Title))
	case file.role == askRole:
		in.Warnings = append(in.Warnings, notOurs.With(in.show(file.path)))
	}
}

func (in *installer) addHooks(s site, file guardFile, language locale.Locale) error {
	client := s.client
	in.paths = append(in.paths, file.path)
	return in.add(file.path, hooksRole, func(text string) (string, error) {
		parsed, err := parseSettings(client, file.path, text)
		if err != nil {
			return "", err
		}
		return parsed.wired(client.Hooks.Table(agent.Wiring{Program: in.program, Locale: language}))
	}, s.stripper(file))
}

func (in *installer) addRules(s site, file guardFile, language locale.Locale) error {
	in.paths = append(in.paths, file.path)
	return in.add(file.path, rulesRole, func(text string) (string, error) {
		if s.scope == agent.Local && s.Borrowed && text != "" && !strings.Contains(text, markdown.begin) && in.tree.Exists() {
			in.Warnings = append(in.Warnings, nowHidden.With(in.show(file.path)))
		}
		if header, needed := s.header(); needed && text == "" {
			text = header
		}
		return markdown.put(file.path, text, RulesText(in.config, language))
	}, s.stripper(file))
}

func (in *installer) addPrompt(s site, file guardFile, language locale.Locale) error {
	return in.add(file.path, file.role, func(text string) (string, error) {
		if text != "" && !strings.Contains(text, ownedMarker) {
			warning := ownReviewer
			if file.role == askRole {
				warning = notOurs
			}
			in.Warnings = append(in.Warnings, warning.With(in.show(file.path)))
			return text, nil
		}
		if in.paths = append(in.paths, file.path); sameWords(text, file.prompt(language)) {
			return text, nil
		}
		return file.prompt(language), nil
	}, s.stripper(file))
}

func (in *installer) advise(s site) {
	client := s.client
	if client.Hooks == nil {
		in.Warnings = append(in.Warnings, rulesOnly.With(s.client.Title))
		return
	}
	if in.config.Preset == config.Unattended && s.Reviewer == "" {
		in.Warnings = append(in.Warnings, noSubagent.With(client.Title))
	}
	in.Warnings = append(in.Warnings, offSwitches(client, in.places)...)
	in.Steps = append(in.Steps, client.Hooks.NextSteps(s.scope)...)
}

// settleWithGit hides a local installation from git, and shows one that has become the project's.
func (in *installer) settleWithGit() error {
	switch in.Scope {
	case agent.Local:
		return in.exclude(append(in.paths, configFile(agent.Local, in.places.Root)), nil)
	case agent.Project:
		return in.exclude(nil, in.paths)
	}
	return nil
}
