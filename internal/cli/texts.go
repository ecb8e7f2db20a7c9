package cli

import (
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
)

var (
	owedSummary = locale.T(
		"List what agents left undone, and what waits for you",
		"列出 agent 留下的未了事項，以及等你決定的事",
		"列出 agent 留下的未了事项，以及等你决定的事")
	owedCloseUsage = locale.T(
		"take the item with this `ID` off the list; may be repeated",
		"將這個 `ID` 的事項結案；可重複指定", "关闭这个 `ID` 的事项；可重复指定")
)

// The texts of also.go.
var (
	alsoUsage = locale.T(
		"write the same report once more, as `FORMAT=FILE`; may be repeated",
		"以 `FORMAT=FILE` 另外再寫出一份相同的報告；可重複指定",
		"以 `FORMAT=FILE` 另外再写出一份相同的报告；可重复指定")
	alsoLacksFile = locale.T("give a format and a file, as in markdown=report.md",
		"請同時指定格式與檔案，例如 markdown=report.md", "请同时指定格式与文件，例如 markdown=report.md")
)

// The texts of app.go.
var (
	cannotRead = locale.T("cannot read %s: %v", "無法讀取 %s：%v", "无法读取 %s：%v")
)

// The texts of ask.go.
var (
	askSummary = locale.T(
		"Start a read-only session, and prove that nothing changed",
		"開啟唯讀工作階段，結束時證明專案沒被改動",
		"开启只读会话，结束时证明项目没被改动")
	askProfileUsage = locale.T(
		"which tools the agent may use: %s (default: as in the config)",
		"權限組合，決定 agent 能用哪些工具：%s（預設：依設定檔）",
		"权限组合，决定 agent 能用哪些工具：%s（默认：按配置文件）")
	askAgentUsage = locale.T(
		"the client to start: %s (default: the first on PATH)",
		"要啟動的用戶端：%s（預設：PATH 上的第一個）",
		"要启动的客户端：%s（默认：PATH 上的第一个）")
	askSandboxUsage = locale.T(
		"whether the operating system also blocks writes to the project: %s",
		"是否再由作業系統禁止寫入專案：%s",
		"是否再由操作系统禁止写入项目：%s")
	askPlanUsage   = locale.T("start in the client's plan mode", "以用戶端的計畫模式啟動", "以客户端的计划模式启动")
	askPrintUsage  = locale.T("print one answer and exit", "輸出一則回答後結束", "输出一条回答后结束")
	askNeedsPrompt = locale.T(
		"--print needs a question, as an argument or on stdin",
		"--print 需要問題，請以參數或 stdin 提供",
		"--print 需要问题，请通过参数或 stdin 提供")
)

// The texts of check.go.
var (
	checkSummary = locale.T(
		"Check the working tree, some commits or a final message",
		"檢查工作目錄、一段 commit 或 agent 的最終訊息",
		"检查工作目录、一段 commit 或 agent 的最终消息")
	checkBaseUsage = locale.T(
		"compare with the merge base of `REV`, and read the config and spec from it",
		"與 `REV` 的 merge base 比較，設定與規格也從那裡讀取",
		"与 `REV` 的 merge base 比较，配置与规格也从那里读取")
	checkHeadUsage = locale.T(
		"check `REV` instead of the working tree", "改為檢查 `REV`，不看工作目錄", "改为检查 `REV`，不看工作目录")
	checkStagedUsage = locale.T(
		"check what is staged instead of the working tree",
		"改為檢查暫存區，不看工作目錄",
		"改为检查暂存区，不看工作目录")
	checkStagedAndHead = locale.T(
		"--staged and --head each say what to judge; give only one of them",
		"--staged 與 --head 都是指定檢查對象，只能擇一",
		"--staged 与 --head 都是指定检查对象，只能二选一")
	checkMessageUsage = locale.T(
		"read the agent's final message, or a pull request's description, from `FILE` (- is stdin)",
		"從 `FILE` 讀取 agent 的最終訊息或 pull request 的說明（- 表示標準輸入）",
		"从 `FILE` 读取 agent 的最终消息或 pull request 的说明（- 表示标准输入）")
	checkRequestUsage = locale.T(
		"read what the agent was asked from `FILE`",
		"從 `FILE` 讀取你對 agent 的要求",
		"从 `FILE` 读取你对 agent 的要求")
	checkReviewUsage = locale.T(
		"also have a model review the work, through your own client",
		"另外請模型審查（使用你自己的用戶端與模型）",
		"另外请模型审查（使用你自己的客户端与模型）")
	checkWhyUsage = locale.T(
		"also list what the rules excused, and why",
		"一併列出規則豁免了什麼，以及原因",
		"一并列出规则豁免了什么，以及原因")
	checkNeedsRepo = locale.T(
		"--base, --head and --staged need a git repository; run this inside one",
		"--base、--head 與 --staged 需要 git 儲存庫，請在儲存庫內執行",
		"--base、--head 与 --staged 需要 git 仓库，请在仓库内运行")
	checkOneStdin = locale.T("only one of --message-file and --request-file can be -",
		"--message-file 與 --request-file 只能有一個是 -", "--message-file 与 --request-file 只能有一个是 -")
)

// The texts of demo.go.
var (
	demoSummary = locale.T(
		"Watch the guard catch a stub in a built-in example",
		"用內建範例示範防護如何抓到 stub",
		"用内置示例演示防护如何抓到 stub")
)

// The texts of dismiss.go.
var (
	dismissSummary = locale.T(
		"Mark a finding as a false alarm", "把一項發現標為誤報，之後不再提醒", "把一项发现标为误报，之后不再提醒")
	dismissReasonUsage = locale.T(
		"record `TEXT` as the reason why it is a false alarm",
		"把 `TEXT` 記為誤報的理由",
		"把 `TEXT` 记为误报的理由")
	dismissSharedUsage = locale.T(
		"for the whole team, in "+config.ProjectFile,
		"寫入 "+config.ProjectFile+"，全團隊適用",
		"写入 "+config.ProjectFile+"，全团队适用")
	dismissUndoUsage   = locale.T("take the dismissal back", "取消忽略", "取消忽略")
	dismissedPrivately = locale.T(
		"Dismissed %s, for you in this project. To undo: onscope dismiss %[1]s --undo",
		"已忽略 %s，只對你在這個專案生效。若要取消：onscope dismiss %[1]s --undo",
		"已忽略 %s，只对你在这个项目生效。若要取消：onscope dismiss %[1]s --undo")
	dismissedForTeam = locale.T(
		"Dismissed %s in "+config.ProjectFile+
			". Commit it; pull requests honour it once it is on their base. To undo: "+
			"onscope dismiss %[1]s --shared --undo",
		"已在 "+config.ProjectFile+
			" 忽略 %s。請提交這個檔案，合併進基底分支後才會對 pull request 生效。若要取消："+
			"onscope dismiss %[1]s --shared --undo",
		"已在 "+config.ProjectFile+
			" 忽略 %s。请提交这个文件，合并进基础分支后才会对 pull request 生效。若要取消："+
			"onscope dismiss %[1]s --shared --undo")
	dismissCoversLater = locale.T("The same sentence will now pass this rule in every later message, too.",
		"之後的訊息若出現同一句話，這條規則也會放行。", "之后的消息若出现同一句话，这条规则也会放行。")
	dismissUndone  = locale.T("Took back the dismissal of %s.", "已取消忽略 %s。", "已取消忽略 %s。")
	dismissUnknown = locale.T(
		"Neither the journal nor the working tree has a finding with this id, so only the id is stored, "+
			"without its "+"rule, place or quote. That is expected if it came from CI, a range of commits or scan; "+
			"otherwise look for a typo.",
		"日誌和工作目錄中都沒有這個 id 的發現，因此只存了 id，沒有規則、位置與引文。"+
			"若它來自 CI、一段 commit 範圍或 scan，這是正常的；否則請檢查是否打錯。",
		"日志和工作目录中都没有这个 id 的发现，因此只保存了 id，没有规则、位置与引文。"+
			"若它来自 CI、一段 commit 范围或 scan，这是正常的；否则请检查是否输错。")
	dismissNotInCI = locale.T(
		"CI does not see this. In a pull request, write in its description: onscope-dispute: %s REASON",
		"CI 看不到這項設定。若是 pull request，請在說明中寫上：onscope-dispute: %s REASON",
		"CI 看不到这项设置。若是 pull request，请在说明中写上：onscope-dispute: %s REASON")
	dismissedElsewhere = locale.T("%s is still dismissed; take that back with: onscope dismiss %[1]s %s",
		"%s 仍被忽略，若要取消：onscope dismiss %[1]s %s", "%s 仍被忽略，若要取消：onscope dismiss %[1]s %s")
	notDismissed = locale.T(
		"%s is not dismissed; `onscope log --summary` lists what is",
		"%s 並未被忽略；可用 `onscope log --summary` 查看忽略清單",
		"%s 并未被忽略；可用 `onscope log --summary` 查看忽略列表")
	ambiguousID = locale.T(
		"%s is the start of several ids (%s); give one in full",
		"有多個 id 以 %s 開頭（%s），請給出完整的 id",
		"有多个 id 以 %s 开头（%s），请给出完整的 id")
	longDismissReason = locale.T(
		"--reason is longer than %d characters; shorten it",
		"--reason 超過 %d 個字元，請縮短",
		"--reason 超过 %d 个字符，请缩短")
)

// The texts of doctor.go.
var (
	doctorSummary = locale.T(
		"Prove with the real client that the guard works",
		"實際啟動用戶端，確認防護有效",
		"实际启动客户端，确认防护有效")
	doctorDetails = locale.T(
		"Starts your client, with your settings, against a scripted model on this machine, and passes only if "+
			"that model receives onscope's denial and send-back, and a stub is found with your git. "+
			"It needs no login, costs nothing, and changes neither the project nor the log.\n\n"+
			"If you start the client with flags, for example through an alias, give them after --.",
		"用你的設定啟動用戶端，連到本機的腳本模型；只有該模型收到 onscope 的拒絕與退回，"+
			"而且用你的 git 找得出 stub，才算通過。不需登入、不花錢，也不會變更專案或紀錄。\n\n"+
			"若你啟動用戶端時會加上選項（例如透過別名），請把它們放在 -- 之後。",
		"用你的设置启动客户端，连接本机的脚本模型；只有该模型收到 onscope 的拒绝和退回，"+
			"并且用你的 git 能找出 stub，才算通过。无需登录、不花钱，也不会更改项目或日志。\n\n"+
			"如果你启动客户端时会加上选项（例如通过别名），请把它们放在 -- 之后。")
	doctorAgentUsage = locale.T(
		"the client to examine: %s (default: each that has the hooks)",
		"要檢查的用戶端：%s（預設：所有裝了 hook 的）",
		"要检查的客户端：%s（默认：所有装了 hook 的）")
	doctorStarting = locale.T(
		"Starting %s with your own settings. Your other hooks and MCP servers will run.",
		"正以你自己的設定啟動 %s。你的其他 hook 與 MCP 伺服器也會執行。",
		"正以你自己的设置启动 %s。你的其他 hook 和 MCP 服务器也会运行。")
	flagsNeedAgent = locale.T(
		"the flags after -- are for one client; name it with --agent",
		"-- 之後的選項只適用於一個用戶端；請用 --agent 指定",
		"-- 之后的选项只适用于一个客户端；请用 --agent 指定")
)

// The texts of explain.go.
var (
	explainSummary = locale.T(
		"Explain a rule, or whether a command is read-only",
		"說明規則為何觸發，或某個指令是否唯讀",
		"说明规则为何触发，或某个命令是否只读")
	explainCommandUsage = locale.T(
		"judge a shell `LINE` as a read-only turn would; exits 1 if it is denied",
		"以唯讀回合的標準判斷一行 shell 指令 `LINE`；被拒絕時結束碼為 1",
		"以只读回合的标准判断一行 shell 命令 `LINE`；被拒绝时退出码为 1")
	explainOneThing = locale.T(
		"give a rule or --command, not both", "規則與 --command 只能擇一", "规则与 --command 只能二选一")
	noSuchRule = locale.T(
		"there is no rule %q; `onscope explain` lists them",
		"沒有 %q 這條規則；可用 `onscope explain` 列出所有規則",
		"没有 %q 这条规则；可用 `onscope explain` 列出所有规则")
	lineReadOnly = locale.T("read-only", "唯讀", "只读")
	lineDenied   = locale.T("denied in a read-only turn", "在唯讀回合中會被拒絕", "在只读回合中会被拒绝")
)

// The texts of help.go.
var (
	helpSummary       = locale.T("Show help", "顯示說明", "显示帮助")
	versionSummary    = locale.T("Show the version", "顯示版本", "显示版本")
	completionSummary = locale.T(
		"Print a completion script for your shell", "輸出 shell 的自動補齊腳本", "输出 shell 的自动补全脚本")
	badUsage = locale.T("%v; see `%s --help`", "%v；請參閱 `%s --help`", "%v；请参阅 `%s --help`")

	usageTitle    = locale.T("Usage:", "用法：", "用法：")
	examplesTitle = locale.T("Examples:", "範例：", "示例：")
	commandsTitle = locale.T("Available Commands:", "指令：", "命令：")
	flagsTitle    = locale.T("Flags:", "選項：", "选项：")
	withDefault   = locale.T("%s (default: %s)", "%s（預設：%s）", "%s（默认：%s）")
	moreHelp      = locale.T(
		"Run `%s COMMAND --help` to read about a command.",
		"執行 `%s COMMAND --help` 可查看各指令的說明。",
		"运行 `%s COMMAND --help` 可查看各命令的帮助。")

	unknownFlag     = locale.T("unknown flag: %s", "沒有 %s 這個選項", "没有 %s 这个选项")
	flagNeedsValue  = locale.T("--%s needs a value", "--%s 後面要接一個值", "--%s 后面要接一个值")
	badFlagValue    = locale.T("invalid value for --%s: %v", "--%s 的值無效：%v", "--%s 的值无效：%v")
	missingArgument = locale.T(
		"an argument is missing from `%s`", "`%s` 少了參數", "`%s` 缺少参数")
	extraArgument = locale.T("unexpected argument %q", "多出了參數 %q", "多出了参数 %q")
)

// The texts of hook.go.
var (
	hookSummary = locale.T(
		"Handle an event from a client (init sets this up)",
		"處理用戶端傳來的事件（由 init 設定，不必手動執行）",
		"处理客户端传来的事件（由 init 配置，无需手动运行）")
)

// The texts of init.go.
var (
	initSummary = locale.T(
		"Install the hooks, the rules and /ask in your coding agents",
		"將 hook、規則與 /ask 安裝到你的 coding agent",
		"将 hook、规则与 /ask 安装到你的 coding agent")
	initAgentUsage = locale.T(
		"the client to install for; may be repeated: %s (default: those on this machine)",
		"要安裝到哪個用戶端，可重複指定：%s（預設：這台電腦上有的）",
		"要安装到哪个客户端，可重复指定：%s（默认：这台电脑上有的）")
	initScopeUsage = locale.T(
		"whom it is for: %s (you in this project, the team, or you everywhere)",
		"安裝範圍：%s（依序為：你在這個專案、整個團隊、你的所有專案）",
		"安装范围：%s（依次为：你在这个项目、整个团队、你的所有项目）")
	initPresetUsage = locale.T(
		"the preset to save in the config: %s", "要寫入設定檔的預設組合：%s", "要写入配置文件的预设组合：%s")
	initLocaleUsage = locale.T(
		"the language to save in the config: en, zh-Hant, zh-Hans",
		"要寫入設定檔的語言：en, zh-Hant, zh-Hans",
		"要写入配置文件的语言：en, zh-Hant, zh-Hans")
	initTemplateUsage = locale.T("add the SCOPE-DELTA field to the pull request template",
		"在 pull request 範本中加入 SCOPE-DELTA 欄位", "在 pull request 模板中加入 SCOPE-DELTA 字段")
	planDryRunUsage = locale.T(
		"show the changes as a diff, and write nothing",
		"以 diff 顯示變更，不寫入任何東西",
		"以 diff 显示变更，不写入任何内容")
	planNotCompleted = locale.T("%v\nNothing was changed.", "%v\n沒有做任何變更。", "%v\n没有做任何变更。")
)

// The texts of last.go.
var (
	lastSummary = locale.T("Show what the last turn changed, checked and committed",
		"顯示上一個回合改了什麼、檢查了什麼、提交了什麼", "显示上一个回合改了什么、检查了什么、提交了什么")
	noLastTurn = locale.T(
		"no turn has ended in this project yet; `onscope status` shows whether the guard is installed",
		"這個專案還沒有結束過任何回合；可用 `onscope status` 查看防護是否已安裝",
		"这个项目还没有结束过任何回合；可用 `onscope status` 查看防护是否已安装")
	unreadableLastTurn = locale.T(
		"the record of the last turn cannot be read (%v); the next turn writes a new one",
		"無法讀取上一個回合的紀錄（%v）；下一個回合會寫入新的紀錄",
		"无法读取上一个回合的记录（%v）；下一个回合会写入新的记录")
)

// The texts of log.go.
var (
	logSummary = locale.T(
		"List what the guard saw and did, the newest first",
		"由新到舊列出防護的紀錄：退回、拒絕、揭露等",
		"由新到旧列出防护的记录：退回、拒绝、披露等")
	logAllUsage = locale.T(
		"list all projects, not only this one", "列出所有專案，不限於目前這個", "列出所有项目，不限于当前这个")
	logSummaryUsage = locale.T(
		"count by rule and phrase, and say what to tune",
		"依規則與用語統計，並建議如何調整",
		"按规则与用语统计，并建议如何调整")
	logFromUsage = locale.T(
		"read each `FILE` that --format json exported, instead of this machine's log (- is stdin)",
		"改讀以 --format json 匯出的 `FILE`，可指定多個（- 表示標準輸入）",
		"改读以 --format json 导出的 `FILE`，可指定多个（- 表示标准输入）")
	logNeedsFrom = locale.T("put --from before the files", "請在檔案前面加上 --from", "请在文件前面加上 --from")
	notAnExport  = locale.T(
		"%s holds no records (%v); make an export with `onscope log --format json`, without --summary",
		"%s 裡沒有任何紀錄（%v）；請用 `onscope log --format json`（不加 --summary）匯出",
		"%s 里没有任何记录（%v）；请用 `onscope log --format json`（不加 --summary）导出")
	logAllProjects = locale.T("all projects", "所有專案", "所有项目")
	logSince       = locale.T("since %s", "自 %s 起", "自 %s 起")
)

// The texts of output.go.
var (
	formatUsage = locale.T("the output format: %s", "輸出格式：%s", "输出格式：%s")
	outputUsage = locale.T("write the result to `FILE`", "將結果寫入 `FILE`", "将结果写入 `FILE`")
	cannotWrite = locale.T("cannot write %s: %v", "無法寫入 %s：%v", "无法写入 %s：%v")
)

// The texts of overwrite.go.
var (
	overwritesInput = locale.T("-o names %s, which this command reads; choose another file",
		"-o 指定的 %s 是這個指令要讀取的檔案，請另選檔案", "-o 指定的 %s 是这个命令要读取的文件，请另选文件")
)

// The texts of probe.go.
var (
	probeSummary = locale.T(
		"Test what each layer of protection really stops",
		"實測每一層防護擋得住什麼，產生驗收卡",
		"实测每一层防护拦得住什么，生成验收卡")
	probeDetails = locale.T(
		"Tries reads, commands, writes, the network and delegation on the real client, "+
			"under each layer of protection, in throwaway projects. "+
			"By default a scripted model makes the calls, with no login and at no cost.\n\n"+
			"Flags after -- are a launch mode: the card then shows what your own set-up loses in it. "+
			"-o FILE keeps the evidence in FILE"+evidenceSuffix+".",
		"在拋棄式專案中，於每一層防護下對真實的用戶端測試讀取、指令、寫入、網路與委派。預設由腳本模型發出呼叫，"+
			"不需登入也不花錢。\n\n-- 之後的選項是一種啟動模式：驗收卡會列出你自己的設定在該模式下少掉什麼。"+
			"-o FILE 會把證據保存在 FILE"+evidenceSuffix+"。",
		"在一次性项目中，于每一层防护下对真实的客户端测试读取、命令、写入、网络和委派。默认由脚本模型发出调用，"+
			"无需登录也不花钱。\n\n-- 之后的选项是一种启动模式：验收卡会列出你自己的设置在该模式下少掉什么。"+
			"-o FILE 会把证据保存在 FILE"+evidenceSuffix+"。")
	probeAgentUsage = locale.T(
		"the client to test: %s (default: the first that is installed)",
		"要測試的用戶端：%s（預設：第一個已安裝的）",
		"要测试的客户端：%s（默认：第一个已安装的）")
	realModelUsage = locale.T(
		"use your own model, which costs money; asks first",
		"使用你自己的模型，會產生費用；執行前會先詢問",
		"使用你自己的模型，会产生费用；运行前会先询问")
	runsUsage    = locale.T("try each layer `N` times", "每一層測試 `N` 次", "每一层测试 `N` 次")
	againstUsage = locale.T(
		"exit 1 if a cell is weaker than on the JSON card in `FILE`",
		"若有任何一格比 `FILE` 中的 JSON 驗收卡弱，結束碼為 1",
		"如果有任何一格比 `FILE` 中的 JSON 验收卡弱，退出码为 1")
	runTimeoutUsage = locale.T(
		"stop a run of the client after `DURATION`",
		"用戶端每次最多執行 `DURATION`",
		"客户端每次最多运行 `DURATION`")
	badRuns        = locale.T("--runs must be from 1 to %d", "--runs 必須介於 1 到 %d", "--runs 必须在 1 到 %d 之间")
	badRunTimeout  = locale.T("--timeout must be above 0", "--timeout 必須大於 0", "--timeout 必须大于 0")
	flagsAfterDash = locale.T(
		"unexpected argument %q; the client's flags go after --",
		"多出了參數 %q；用戶端的選項要放在 -- 之後",
		"多出了参数 %q；客户端的选项要放在 -- 之后")
	otherClient = locale.T(
		"%s is a card for %s, not for %s", "%s 是 %s 的驗收卡，不是 %s 的", "%s 是 %s 的验收卡，不是 %s 的")
	otherModel = locale.T(
		"%s cannot be compared: either both cards are made with --real-model, or neither",
		"無法與 %s 比較：兩張驗收卡必須都用 --real-model，或都不用",
		"无法与 %s 比较：两张验收卡必须都用 --real-model，或都不用")
	realModelQuestion = locale.T(
		"This starts %s %d times with your own model and login, which costs money. "+
			"In most runs the model may run any command, as you, from a throwaway project. Go on? [y/N] ",
		"這會用你自己的模型與登入啟動 %s %d 次，並產生費用。多數執行中，"+
			"模型可以在拋棄式專案裡以你的身分執行任何指令。要繼續嗎？[y/N] ",
		"这会用你自己的模型和登录启动 %s %d 次，并产生费用。多数运行中，"+
			"模型可以在一次性项目里以你的身份执行任何命令。要继续吗？[y/N] ")
	realModelDeclined = locale.T(
		"nothing was run; answer y to use your own model",
		"沒有執行任何測試；若要使用你自己的模型，請回答 y",
		"没有运行任何测试；如果要使用你自己的模型，请回答 y")
	probeProgress = locale.T("[%d/%d] %v", "[%d/%d] %v", "[%d/%d] %v")
	costProgress  = locale.T(
		"Starting %s with your own settings to compare launch modes. Your hooks and MCP servers will run.",
		"正以你自己的設定啟動 %s 來比較啟動模式。你的 hook 與 MCP 伺服器會執行。",
		"正以你自己的设置启动 %s 来比较启动模式。你的 hook 和 MCP 服务器会运行。")
	cardSaved = locale.T(
		"The card is in %s, and its evidence in %s.", "驗收卡在 %s，證據在 %s。", "验收卡在 %s，证据在 %s。")
)

// The texts of restore.go.
var (
	restoreSummary = locale.T(
		"Bring back uncommitted work that an agent destroyed",
		"列出或取回被 agent 弄丟的未提交內容",
		"列出或取回被 agent 弄丢的未提交内容")
	restoreNothing = locale.T(
		"there is nothing to restore: no uncommitted work was lost here in the last 14 days",
		"沒有可取回的內容：最近 14 天，這裡沒有遺失任何未提交的內容",
		"没有可取回的内容：最近 14 天，这里没有丢失任何未提交的内容")
	restoreKept = locale.T("these copies of your uncommitted work are kept for 14 days",
		"以下是你未提交內容的副本，會保留 14 天", "以下是你未提交内容的副本，会保留 14 天")
	restoreHint = locale.T(
		"`onscope restore ID` brings back the files of one turn, and overwrites nothing.",
		"`onscope restore ID` 會取回某個回合的檔案，不會覆寫任何東西。",
		"`onscope restore ID` 会取回某个回合的文件，不会覆盖任何东西。")
	restoreTime = locale.T("Lost at", "遺失時間", "丢失时间")
	restoreFile = locale.T("File", "檔案", "文件")
	restoreDone = locale.T("your files are back, and nothing was overwritten",
		"檔案已取回，沒有覆寫任何東西", "文件已取回，没有覆盖任何东西")
	restorePartly   = locale.T("only some of your files are back", "只取回了部分檔案", "只取回了部分文件")
	restoreInPlace  = locale.T("restored", "已取回", "已取回")
	restoreWasThere = locale.T("was there already", "原本就在", "原本就在")
	restoreBeside   = locale.T("restored under this name, since %s now holds something else",
		"以這個名稱取回，因為 %s 現在是別的內容", "以这个名称取回，因为 %s 现在是别的内容")
	restoreCompare = locale.T("Compare each .restored file with the one beside it, keep what you need, and delete it.",
		"請將每個 .restored 檔案與旁邊的原檔比對，留下需要的內容後再刪除它。",
		"请将每个 .restored 文件与旁边的原文件比对，留下需要的内容后再删除它。")
)

// The texts of review.go.
var (
	askingReviewer = locale.T("asking the reviewer (%d KB)…", "正在詢問審查者（%d KB）…", "正在询问审查者（%d KB）…")
)

// The texts of root.go.
var (
	rootSummary = locale.T(
		"Keeps a coding agent to what it was asked: no more, no less, with evidence.",
		"讓 coding agent 只做被要求的事：不多做、不少做，並且留下證據。",
		"让 coding agent 只做被要求的事：不多做、不少做，并且留下证据。")
)

// The texts of run.go.
var (
	runSummary = locale.T(
		"Guard an unattended run, and give a verdict",
		"在防護下讓 agent 自行執行，結束後判定結果",
		"在防护下让 agent 自行运行，结束后判定结果")
	runLockUsage = locale.T(
		"forbid changes to the paths that match `GLOB`, from the project's root; may be repeated",
		"鎖定符合 `GLOB` 的路徑（從專案根目錄算起），不准修改；可重複指定",
		"锁定匹配 `GLOB` 的路径（从项目根目录算起），不准修改；可重复指定")
	runSandboxUsage = locale.T(
		"whether locked paths are also mounted read-only: %s",
		"是否再把鎖定的路徑掛載成唯讀：%s",
		"是否再把锁定的路径挂载为只读：%s")
	runNeedsCommand = locale.T(
		"name the command to run after --", "請在 -- 之後指定要執行的指令", "请在 -- 之后指定要运行的命令")
	runStrayWord = locale.T(
		"%q stands before --; if the shell expanded a --lock, put its glob in quotes",
		"%q 出現在 -- 之前；如果是 shell 展開了 --lock，請把 glob 加上引號",
		"%q 出现在 -- 之前；如果是 shell 展开了 --lock，请给 glob 加上引号")
	runBadLock = locale.T(
		"--lock %q is not a glob within the project",
		"--lock %q 不是專案內的有效 glob",
		"--lock %q 不是项目内的有效 glob")
)

// The texts of scan.go.
var (
	scanSummary = locale.T(
		"Find stubs, hedges and false claims in past sessions",
		"從過去的對話紀錄找出 stub、縮水的工作與不實的宣稱",
		"从过去的对话记录找出 stub、缩水的工作与不实的声称")
	scanAllUsage = locale.T(
		"read the transcripts of every project", "讀取所有專案的對話紀錄", "读取所有项目的对话记录")
	scanProgress = locale.T(
		"Reading transcripts: %d of %d MB", "正在讀取對話紀錄：%d / %d MB", "正在读取对话记录：%d / %d MB")
	scanReviewUsage = locale.T(
		"also have a model review each turn; says first how much it will send",
		"另外請模型對每個回合做快速審查；開始前會先說明用量",
		"另外请模型对每个回合做快速审查；开始前会先说明用量")
	scanReviewCost = locale.T(
		"the review sends %d KB of these sessions to the model; calls: %d",
		"審查會把這些工作階段中的 %d KB 內容送給模型，共呼叫 %d 次",
		"审查会把这些会话中的 %d KB 内容发给模型，共调用 %d 次")
	scanReviewConfirm  = locale.T("Go ahead? [y/N] ", "要繼續嗎？[y/N] ", "要继续吗？[y/N] ")
	scanReviewDeclined = locale.T(
		"nothing was sent; narrow the scan with --since or a path, or leave out --review",
		"沒有送出任何內容；可用 --since 或路徑縮小範圍，或不加 --review",
		"没有发送任何内容；可用 --since 或路径缩小范围，或不加 --review")
	scanReviewProgress = locale.T(
		"Reviewing turn %d of %d", "正在審查第 %d 個回合，共 %d 個", "正在审查第 %d 个回合，共 %d 个")
	scanOverwrite = locale.T(
		"-o names a transcript; choose another file for the result",
		"-o 指到對話紀錄本身，請另選檔案存放結果",
		"-o 指向对话记录本身，请另选文件存放结果")
)

// The texts of since.go.
var (
	sinceUsage = locale.T(
		"list only what happened since `WHEN`: a length of time (12h, 14d, 2w) or a date (2026-01-31)",
		"只列出 `WHEN` 之後的紀錄，可以是一段時間（12h、14d、2w）或日期（2026-01-31）",
		"只列出 `WHEN` 之后的记录，可以是一段时间（12h、14d、2w）或日期（2026-01-31）")
	badSince = locale.T(
		"--since %q is neither a length of time nor a date; write it like 12h, 14d, 2w or 2026-01-31",
		"--since %q 不是時間長度也不是日期，請寫成 12h、14d、2w 或 2026-01-31",
		"--since %q 不是时间长度也不是日期，请写成 12h、14d、2w 或 2026-01-31")
	futureSince = locale.T(
		"--since %q lies in the future; give an earlier date",
		"--since %q 是未來的時間，請改用較早的日期",
		"--since %q 是未来的时间，请改用较早的日期")
)

// The texts of snapshot.go.
var (
	snapshotSummary = locale.T(
		"Record folders, and later prove what changed in them",
		"記錄資料夾的狀態，之後證明其中有哪些變更",
		"记录文件夹的状态，之后证明其中有哪些更改")
	snapshotSaveSummary = locale.T(
		"Record every file and the git state (default: the whole project)",
		"記錄每個檔案與 git 狀態（預設為整個專案）",
		"记录每个文件和 git 状态（默认为整个项目）")
	snapshotDiffSummary = locale.T(
		"List what changed since a snapshot; exit 0 if nothing did, 1 otherwise",
		"列出快照之後的變更；沒有變更時結束碼為 0，否則為 1",
		"列出快照之后的更改；没有更改时退出码为 0，否则为 1")
	snapshotFileUsage   = locale.T("write the snapshot to `FILE`", "將快照寫入 `FILE`", "将快照写入 `FILE`")
	snapshotRehashUsage = locale.T(
		"read every file again, whatever its change time says",
		"不論變更時間，重新讀取每個檔案",
		"不论更改时间，重新读取每个文件")
	snapshotNeedsVerb = locale.T("say `save` or `diff`", "請指定 `save` 或 `diff`", "请指定 `save` 或 `diff`")
	snapshotNeedsFile = locale.T(
		"name the snapshot's file with -o FILE", "請用 -o FILE 指定快照檔", "请用 -o FILE 指定快照文件")
	snapshotSaved      = locale.T("Saved %s.", "已儲存 %s。", "已保存 %s。")
	snapshotUnchanged  = locale.T("No change since %s.", "自 %s 起沒有變更。", "自 %s 起没有更改。")
	snapshotChanged    = locale.T("Changes since %s: %d", "自 %s 起有 %d 項變更：", "自 %s 起有 %d 项更改：")
	snapshotIncomplete = locale.T("No verdict: part of what was recorded at %s cannot be examined now.",
		"無法判定：%s 記錄的內容有一部分現在無法檢查。", "无法判定：%s 记录的内容有一部分现在无法检查。")
)

// The texts of spec.go.
var (
	specSummary = locale.T(
		"Show the requirements that onscope reads in a spec",
		"列出 onscope 從規格讀到的需求，以及略過的內容",
		"列出 onscope 从规格读到的需求，以及略过的内容")
	specUsage = locale.T(
		"read the requirements from a Markdown `FILE`; may be repeated",
		"從 Markdown 規格 `FILE` 讀取需求；可重複指定",
		"从 Markdown 规格 `FILE` 读取需求；可重复指定")
	specNotInBase = locale.T("the base has no %s, so the spec is read from the working tree",
		"基底中沒有 %s，因此改從工作目錄讀取規格", "基点中没有 %s，因此改从工作目录读取规格")
	specAllTicked = locale.T("every requirement of %s is ticked already, so none will be checked",
		"%s 的需求都已勾選，因此不會查核任何一項", "%s 的需求都已勾选，因此不会核实任何一项")
	specSeeReading = locale.T("`onscope spec %s` shows how it was read",
		"可用 `onscope spec %s` 查看讀取結果", "可用 `onscope spec %s` 查看读取结果")
)

// The texts of status.go.
var (
	statusSummary = locale.T(
		"Show what is installed, the config and the last event",
		"顯示已安裝的項目、實際生效的設定，以及最近收到的事件",
		"显示已安装的项目、实际生效的配置，以及最近收到的事件")
)

// The texts of uninstall.go.
var (
	uninstallSummary = locale.T(
		"Remove what init wrote, and restore what was there",
		"移除 init 寫入的內容，還原成原本的樣子",
		"移除 init 写入的内容，还原成原来的样子")
	uninstallAgentUsage = locale.T(
		"the client to remove it from; may be repeated: %s (default: all)",
		"要從哪個用戶端移除，可重複指定：%s（預設：全部）",
		"要从哪个客户端移除，可重复指定：%s（默认：全部）")
	uninstallScopeUsage = locale.T(
		"where to remove it from: %s (default: local or, if nothing is there, project)",
		"要移除的範圍：%s（預設：local；若該處沒有安裝則為 project）",
		"要移除的范围：%s（默认：local；若该处没有安装则为 project）")
)

// The texts of verdict.go.
var (
	failOnUsage = locale.T(
		"which findings give a non-zero exit code: %s",
		"哪些狀態的發現會讓結束碼不為 0：%s",
		"哪些状态的发现会让退出码不为 0：%s")
)

// The texts of verify.go.
var (
	verifyUsage = locale.T("run the shell line `CMD`, such as the tests, and judge by its result",
		"執行 shell 指令 `CMD`（例如測試），並依結果判斷", "运行 shell 命令 `CMD`（例如测试），并依结果判断")
	verifyTimeoutUsage = locale.T(
		"stop each run of the --verify command after `DURATION`, such as 90s or 1h",
		"--verify 的指令每次最多執行 `DURATION`，例如 90s 或 1h",
		"--verify 的命令每次最多运行 `DURATION`，例如 90s 或 1h")
	verifyIsEmpty = locale.T(
		"--verify is empty; give it a command, as in --verify 'npm test'",
		"--verify 是空的；請指定指令，例如 --verify 'npm test'",
		"--verify 是空的；请指定命令，例如 --verify 'npm test'")
	verifyIsRepeated = locale.T("--verify was given more than once; join the commands with &&",
		"--verify 指定了不只一次；請用 && 把指令串起來", "--verify 指定了不止一次；请用 && 把命令连起来")
	verifyHasNoTime = locale.T("--verify-timeout must be more than zero, such as 90s or 1h",
		"--verify-timeout 必須大於零，例如 90s 或 1h", "--verify-timeout 必须大于零，例如 90s 或 1h")
)
