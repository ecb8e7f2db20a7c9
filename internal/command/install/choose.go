package install

import (
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/agent/wiring"
	"onscope/internal/text/locale"
)

var (
	noSuchScope = locale.T("%s has no files for the %s scope here; choose another --scope",
		"%s 在這裡沒有 %s 範圍可用的檔案，請改用其他 --scope", "%s 在这里没有 %s 范围可用的文件，请改用其他 --scope")
	trackedMain = locale.T("git tracks %s, and %s has no other file for the local scope; choose --scope project to share onscope with the team, or --scope user for yourself",
		"%s 已由 git 追蹤，而 %s 沒有其他可供 local 範圍使用的檔案；要與團隊共用請用 --scope project，只給自己用請用 --scope user",
		"%s 已被 git 跟踪，而 %s 没有其他可供 local 范围使用的文件；要与团队共用请用 --scope project，只给自己用请用 --scope user")
	skipped  = locale.T("%s was skipped and is not guarded: %v", "已略過 %s，它沒有受到防護：%v", "已跳过 %s，它没有受到防护：%v")
	noneSeen = locale.T("No client was found on this machine, so the files are for %s. Name another with --agent.",
		"這台電腦上找不到任何用戶端，因此寫入的是 %s 的檔案。可用 --agent 指定其他用戶端。", "这台电脑上找不到任何客户端，因此写入的是 %s 的文件。可用 --agent 指定其他客户端。")
	neverUsed = locale.T("%s is on PATH but has never been used, so it was not set up. To guard it too, add --agent %s.",
		"%s 在 PATH 上但從未使用過，因此沒有為它安裝。若也要防護它，請加上 --agent %s。",
		"%s 在 PATH 上但从未使用过，因此没有为它安装。若也要防护它，请加上 --agent %s。")
	noneUsed = locale.T("several clients are on PATH (%s), and none has been used yet; name yours with --agent",
		"PATH 上有多個用戶端（%s），但都還沒使用過；請用 --agent 指定你要用的",
		"PATH 上有多个客户端（%s），但都还没使用过；请用 --agent 指定你要用的")
	onlyHere = locale.T(
		"These files guard the sessions that start in %s. For those that start at the top, "+
			"run `onscope init` there too.",
		"這些檔案只防護在 %s 啟動的工作階段。若也會在儲存庫最上層啟動，請到那裡再執行一次 `onscope init`。",
		"这些文件只防护在 %s 启动的会话。若也会在仓库顶层启动，请到那里再运行一次 `onscope init`。")
)

func named(names []string) (clients.List, error) {
	var found clients.List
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
func (in *installer) chooseSites(names []string) ([]wiring.Site, error) {
	wanted, err := named(names)
	if len(names) == 0 {
		wanted, err = in.detect()
	}
	var sites []wiring.Site
	for _, client := range wanted {
		site := in.siteFor(client)
		switch err = in.misfit(site); {
		case err == nil:
			sites = append(sites, site)
			in.Clients = append(in.Clients, client)
		case len(names) > 0:
			return nil, err
		default:
			in.Warnings = append(in.Warnings, skipped.With(client.Title, err))
		}
	}
	if len(sites) == 0 {
		return nil, err
	}
	if slices.ContainsFunc(sites, func(site wiring.Site) bool { return site.Folder != in.tree.Root }) {
		in.Steps = append(in.Steps, onlyHere.With(in.show(in.folder)))
	}
	return sites, nil
}

// siteFor chooses the folder from which a client that is started here will load the guard.
// A team's files go where init is run. One person's go to the root where they can, and then hold everywhere.
func (in *installer) siteFor(client *agent.Client) wiring.Site {
	atRoot := wiring.SiteAt(client, in.Scope, in.tree.Root)
	holdsEverywhere := atRoot.Inherited || atRoot.Settings == ""
	switch {
	case in.Scope == agent.User, atRoot.OnlyAtRoot:
		return atRoot
	case in.Scope == agent.Local && holdsEverywhere:
		return atRoot
	}
	return wiring.SiteAt(client, in.Scope, in.folder)
}

// detect returns the clients that can be guarded and are in use, and those that the scope has already.
func (in *installer) detect() (clients.List, error) {
	guardable := clients.With(agent.HasHooks)
	inUse := guardable.InUse(wiring.PlacesAt(in.folder))
	wanted := slices.DeleteFunc(clients.All(), func(client *agent.Client) bool {
		return !slices.Contains(inUse, client) && !in.isInstalledFor(client)
	})
	unused := slices.DeleteFunc(guardable.OnPath(), func(client *agent.Client) bool {
		return slices.Contains(wanted, client)
	})
	if len(wanted) == 0 && len(unused) > 0 {
		return nil, noneUsed.With(strings.Join(unused.Names(), ", "))
	}
	for _, client := range unused {
		in.Steps = append(in.Steps, neverUsed.With(client.Title, client.Name))
	}
	if len(wanted) == 0 {
		wanted = guardable[:1]
		in.Warnings = append(in.Warnings, noneSeen.With(wanted[0].Title))
	}
	return wanted, nil
}

func (in *installer) isInstalledFor(client *agent.Client) bool {
	isThis := func(site wiring.Site) bool { return site.Client == client && site.Scope == in.Scope }
	if slices.ContainsFunc(in.installed, isThis) {
		return true
	}
	// A client that had only the rules gains its hooks. A file that several read, such as AGENTS.md, names no client.
	site := in.siteFor(client)
	isShared := slices.ContainsFunc(clients.All(), func(other *agent.Client) bool {
		return other != client && wiring.SameFile(in.siteFor(other).Rules, site.Rules)
	})
	return site.HasRules() && !isShared
}

func (in *installer) misfit(site wiring.Site) error {
	if site.Main() == "" {
		return noSuchScope.With(site.Client.Title, string(site.Scope))
	}
	if slices.Contains(in.teamFiles, site.Main()) {
		return trackedMain.With(in.show(site.Main()), site.Client.Title)
	}
	return nil
}
