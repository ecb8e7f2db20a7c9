package install

import "onscope/internal/text/locale"

// The texts of careful.go.
var (
	offerCareful = locale.T(
		"Rules cannot see work that was left out. `onscope init --preset careful` has your own model review "+
			"each turn that did work, at one call of about 15 KB a turn.",
		"光靠規則看不出漏做的工作。執行 `onscope init --preset careful`，"+
			"就會由你自己的模型審查每個動過手的回合，每回合呼叫一次，約 15 KB。",
		"光靠规则看不出漏做的工作。运行 `onscope init --preset careful`，"+
			"就会由你自己的模型审查每个动过手的回合，每回合调用一次，约 15 KB。")
	costOfCareful = locale.T(
		"Under the preset careful, each turn that did work waits for one call to your own model. It sends about "+
			"15 KB of your prompts, the diff and the commands; `onscope log` shows each call's size and time.",
		"在 careful 預設組合下，每個有實際工作的回合都會呼叫一次你自己的模型，並等候回答。"+
			"送出的是提示詞、diff 與指令，約 15 KB；`onscope log` 會列出每次的大小與耗時。",
		"在 careful 预设下，每个有实际工作的回合都会调用一次你自己的模型，并等待回答。"+
			"发送的是提示词、diff 与命令，约 15 KB；`onscope log` 会列出每次的大小与耗时。")
)

// The texts of choose.go.
var (
	noSuchScope = locale.T("%s has no files for the %s scope here; choose another --scope",
		"%s 在這裡沒有 %s 範圍可用的檔案，請改用其他 --scope", "%s 在这里没有 %s 范围可用的文件，请改用其他 --scope")
	trackedMain = locale.T(
		"git tracks %s, and %s has no other file for the local scope; "+
			"choose --scope project to share onscope with the team, or --scope user for yourself",
		"%s 已由 git 追蹤，而 %s 沒有其他可供 local 範圍使用的檔案；要與團隊共用請用 --scope project，"+
			"只給自己用請用 --scope user",
		"%s 已被 git 跟踪，而 %s 没有其他可供 local 范围使用的文件；要与团队共用请用 --scope project，"+
			"只给自己用请用 --scope user")
	skipped = locale.T(
		"%s was skipped and is not guarded: %v", "已略過 %s，它沒有受到防護：%v", "已跳过 %s，它没有受到防护：%v")
	noneSeen = locale.T(
		"No client was found on this machine, so the files are for %s. Name another with --agent.",
		"這台電腦上找不到任何用戶端，因此寫入的是 %s 的檔案。可用 --agent 指定其他用戶端。",
		"这台电脑上找不到任何客户端，因此写入的是 %s 的文件。可用 --agent 指定其他客户端。")
	neverUsed = locale.T(
		"%s is on PATH but has never been used, so it was not set up. To guard it too, add --agent %s.",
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

// The texts of config.go.
var (
	overridden = locale.T(
		"%s is also set in %s, which wins in this project.",
		"%s 在 %s 中也有設定，在這個專案裡以它為準。",
		"%s 在 %s 中也有设置，在这个项目里以它为准。")
)

// The texts of init.go.
var (
	trackedRules = locale.T(
		"git tracks %s, so it was left alone and %s is not given onscope's rules; its hooks work without them. "+
			"For the rules too, choose --scope project or --scope user.",
		"%s 已由 git 追蹤，因此沒有更動，%s 不會收到 onscope 的規則；hook 仍可運作。若也要規則，"+
			"請改用 --scope project 或 --scope user。",
		"%s 已被 git 跟踪，因此没有改动，%s 不会收到 onscope 的规则；hook 仍可工作。若也要规则，"+
			"请改用 --scope project 或 --scope user。")
	rulesOnly = locale.T(
		"%s gets the rules text only. That is a request: nothing is enforced or checked there.",
		"%s 只會收到規則文字，遵不遵守全看模型：onscope 無法在那裡強制或檢查。",
		"%s 只会收到规则文字，遵不遵守全看模型：onscope 无法在那里强制或检查。")
	notOurs = locale.T(
		"%s is not onscope's, so it was left alone. A prompt that starts with ask: is read-only all the same.",
		"%s 不是 onscope 的檔案，因此沒有更動。以「問：」或 ask: 開頭的提示詞仍然是唯讀。",
		"%s 不是 onscope 的文件，因此没有改动。以“问：”或 ask: 开头的提示词仍然是只读。")
	ownReviewer = locale.T(
		"%s is not onscope's, so it was left alone.",
		"%s 不是 onscope 的檔案，因此沒有更動。",
		"%s 不是 onscope 的文件，因此没有改动。")
	noSubagent = locale.T(
		"%s gets no reviewer subagent, because its subagents cannot be limited to read tools. "+
			"The review at the end of a turn does not need one.",
		"%s 的 subagent 無法限制為只用讀取工具，因此不會安裝審查 subagent。回合結束時的審查不需要它。",
		"%s 的 subagent 无法限制为只用读取工具，因此不会安装审查 subagent。回合结束时的审查不需要它。")
	nowHidden = locale.T(
		"%s was yours and not yet committed; git now ignores it. Use --scope project if you mean to commit it.",
		"%s 是你原有且尚未提交的檔案，現在 git 會忽略它。若打算提交，請改用 --scope project。",
		"%s 是你原有且尚未提交的文件，现在 git 会忽略它。若打算提交，请改用 --scope project。")
	commitStep = locale.T(
		"Commit these files. A teammate without onscope is warned at the start of a session, "+
			"and can work as before.",
		"請提交這些檔案。沒有安裝 onscope 的隊友會在工作階段開始時看到提醒，仍可照常工作。",
		"请提交这些文件。没有安装 onscope 的队友会在会话开始时看到提醒，仍可照常工作。")
	doctorStep = locale.T(
		"Run `onscope doctor` to prove that the guard fires.",
		"執行 `onscope doctor`，確認防護真的會觸發。",
		"运行 `onscope doctor`，确认防护真的会触发。")
)

// The texts of plan.go.
var (
	cannotRead  = locale.T("cannot read %s: %v", "無法讀取 %s：%v", "无法读取 %s：%v")
	cannotWrite = locale.T("cannot write %s: %v", "無法寫入 %s：%v", "无法写入 %s：%v")
	notUTF8     = locale.T(
		"%s is not UTF-8 text; save it as UTF-8",
		"%s 不是 UTF-8 文字檔，請改存成 UTF-8",
		"%s 不是 UTF-8 文本文件，请另存为 UTF-8")
	raced = locale.T("%s changed while onscope was working; run the command again",
		"%s 在 onscope 處理期間被修改了，請再執行一次", "%s 在 onscope 处理期间被修改了，请再运行一次")
	notUndone = locale.T("%v; and %s could not be put back: %v", "%v；而且 %s 無法還原：%v", "%v；而且 %s 无法还原：%v")
)

// The texts of present.go.
var (
	installedFor = locale.T("installed for %s (%s scope)", "已為 %s 安裝（%s 範圍）", "已为 %s 安装（%s 范围）")
	upToDate     = locale.T(
		"already installed for %s (%s scope); nothing changed",
		"已為 %s 安裝過（%s 範圍），沒有任何變更",
		"已为 %s 安装过（%s 范围），没有任何变更")
	removedFrom  = locale.T("removed from the %s scope", "已從 %s 範圍移除", "已从 %s 范围移除")
	nothingThere = locale.T("nothing to remove", "沒有可移除的項目", "没有可移除的项目")
	dryRunOf     = locale.T(
		"dry run for the %s scope; nothing was written",
		"以下只是預覽（%s 範圍），沒有寫入任何檔案",
		"以下只是预览（%s 范围），没有写入任何文件")
	nextTitle = locale.T("Next", "下一步", "下一步")
	separator = locale.T(", ", "、", "、")
)

// The texts of program.go.
var (
	temporaryBinary = locale.T(
		"This binary is a temporary one from `go run`, and there is no onscope on PATH, "+
			"so the hooks will not find it and nothing is guarded yet. Run `go install ./cmd/onscope`, "+
			"put Go's bin folder on PATH, and run `onscope init` again.",
		"目前的執行檔是 `go run` 產生的暫存檔，PATH 上也沒有 onscope，hook 會找不到它，所以還沒有任何防護。"+
			"請執行 `go install ./cmd/onscope`，將 Go 的 bin 資料夾加入 PATH，再執行一次 `onscope init`。",
		"当前的可执行文件是 `go run` 生成的临时文件，PATH 上也没有 onscope，hook 会找不到它，"+
			"所以还没有任何防护。请运行 `go install ./cmd/onscope`，将 Go 的 bin 文件夹加入 PATH，"+
			"再运行一次 `onscope init`。")
	notOnPath = locale.T(
		"Shared settings call onscope by name, and it is not on PATH, "+
			"so the hooks will not find it and nothing is guarded yet. Add %s to PATH.",
		"共用的設定是以名稱呼叫 onscope，但它不在 PATH 上，hook 會找不到它，所以還沒有任何防護。請將 %s 加入 PATH。",
		"共享的配置是以名称调用 onscope，但它不在 PATH 上，hook 会找不到它，所以还没有任何防护。请将 %s 加入 PATH。")
	otherOnPath = locale.T(
		"The hooks will run %s, the onscope on PATH, which is not the one running now.",
		"hook 會執行 PATH 上的 %s，而不是目前正在執行的這一個。",
		"hook 会运行 PATH 上的 %s，而不是当前正在运行的这一个。")
)

// The texts of pullrequest.go.
var (
	pullRequestHint = locale.T(
		"<!-- Fill this in if the change does less, or something other, than was asked. Name each file, symbol, "+
			"requirement or command concerned. Left empty, it discloses nothing. -->",
		"<!-- 這次變更比要求的少，或做法不同時，請填寫下面的欄位，並寫明涉及的每個檔案、符號、需求或指令。"+
			"留白等於沒有揭露。 -->",
		"<!-- 这次变更比要求的少，或做法不同时，请填写下面的字段，并写明涉及的每个文件、符号、需求或命令。"+
			"留空等于没有披露。 -->")
	templateStep = locale.T(
		"Commit %s: new pull requests take their text from the default branch.",
		"請提交 %s：新的 pull request 會使用預設分支上的範本。",
		"请提交 %s：新的 pull request 会使用默认分支上的模板。")
)

// The texts of receipt.go.
var (
	noReceipt = locale.T(
		"Uninstall will work, but may also remove an empty file, folder or list that was there before: %v",
		"之後仍可解除安裝，但可能會連原本就存在的空檔案、空資料夾或空清單一起移除：%v",
		"之后仍可卸载，但可能会连原本就存在的空文件、空文件夹或空列表一起移除：%v")
)

// The texts of uninstall.go.
var (
	stillInstalled = locale.T(
		"onscope is still installed in the %s scope; `onscope uninstall --scope %[1]s` removes that.",
		"%s 範圍仍裝有 onscope；可用 `onscope uninstall --scope %[1]s` 移除。",
		"%s 范围仍装有 onscope；可用 `onscope uninstall --scope %[1]s` 移除。")
)

// The texts of worktree.go.
var (
	linksOutside = locale.T(
		"%s is a link in the repository that leads outside it, to %s; "+
			"onscope does not write through such a link, so replace it or choose --scope user",
		"%s 是儲存庫中指向外部（%s）的連結；onscope 不會透過這種連結寫入，請換掉它，或改用 --scope user",
		"%s 是仓库中指向外部（%s）的链接；onscope 不会通过这种链接写入，请替换它，或改用 --scope user")
)

// What init does to a file, and what the file is for.
var (
	createLabel      = locale.T("create", "新增", "新建")
	removeLabel      = locale.T("remove", "刪除", "删除")
	updateLabel      = locale.T("update", "修改", "修改")
	hooksLabel       = locale.T("hooks", "hook", "hook")
	askLabel         = locale.T("/ask", "/ask", "/ask")
	reviewerLabel    = locale.T("reviewer subagent", "審查 subagent", "审查 subagent")
	configLabel      = locale.T("onscope's config", "onscope 的設定", "onscope 的配置")
	excludeLabel     = locale.T("keeps local files out of git", "讓本機檔案不進 git", "让本地文件不进 git")
	pullRequestLabel = locale.T("SCOPE-DELTA field", "SCOPE-DELTA 欄位", "SCOPE-DELTA 字段")
	rulesLabel       = locale.T("rules", "規則", "规则")
)
