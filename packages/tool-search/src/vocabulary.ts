// A general, model-written vocabulary of software and APIs. A line is a group of words that can
// stand for one another; words after `<` lead to the group but are not led to. `_` joins a phrase.

/** What tools do. These say little until there is something to do it to. */
export const ACTIONS = `
get read fetch retrieve view show describe getter 获取 读取 查看 < see look display inspect check load obtain pull_up look_at give tell print examine grab access open
list enumerate 列出 列表 < show browse see display overview
search find query lookup searcher 搜索 查找 查询 検索 < look_up look_for locate seek discover hunt grep filter
create add new insert 创建 添加 新建 作成 < make open file start post register generate set_up setup build spin_up provision establish compose draft raise submit put attach record log write book
update edit modify change set patch 更新 修改 编辑 < alter adjust amend revise rename fix correct tweak configure rewrite replace reword overwrite switch mark write manage
delete remove erase destroy drop 删除 削除 < discard purge trash wipe get_rid clear forget tear_down take_down clean_up throw_away eliminate
send post publish 发送 送信 < deliver dispatch notify tell announce share submit transmit
run execute trigger invoke exec 运行 执行 < start launch kick_off fire call perform evaluate play begin
stop cancel abort terminate kill 停止 取消 < halt end interrupt quit shut_down pause
save store write persist 保存 < keep remember export record
`;

export const SYNONYMS = `
retry rerun < re_run again restart redo repeat
close resolve < finish complete shut dismiss done
enable activate toggle < turn_on switch_on
disable deactivate toggle < turn_off switch_off mute
copy duplicate clone < replicate fork
move relocate transfer < rename migrate
merge combine 合并 < join land squash integrate
approve accept < sign_off lgtm authorize confirm
reject decline deny < refuse
dismiss ignore < silence snooze mute
assign assignee < delegate hand_over allocate owner
subscribe subscription watch follow
undo revert rollback restore < roll_back recover
validate verify check lint < assert test ensure confirm valid
compare diff difference < comparison delta versus change
download export 下载 < save fetch
upload import attach 上传
install deploy < ship roll_out
upgrade update < bump
scale replica < resize
resize size dimension < bigger smaller width height shrink enlarge
navigate visit < go_to go browse open
click press tap < hit push
type input fill enter
select choose pick switch < dropdown
scroll wheel
hover < mouse_over
wait sleep < pause until delay poll block
reply respond answer < response
calculate compute sum < total plus arithmetic math
count number total < how_many
convert transform < turn_into
compress zip gzip archive
extract parse scrape < crawl
summarize summary overview < digest recap
analyze < diagnose investigate root_cause examine debug
explain describe < meaning
predict forecast < estimate
sort order reorder rank < prioritize rearrange priority
protect lock < restrict guard
link connect relation relationship associate < relate connection edge tie
login authenticate auth oauth < log_in sign_in signin credential
star favorite bookmark < like
reaction emoji react < thumbs like upvote
user person member account 用户 < someone somebody colleague teammate employee staff everyone
whoami self current_user authenticated < myself who_am_i logged_in signed_in my_account my_profile identity
member collaborator contributor participant < belong
team group < squad
organization org < company workspace tenant
customer client contact < buyer lead
permission role access privilege < right acl
issue ticket bug 问题 < problem defect task story incident
task todo 任务 < to_do chore reminder
comment note 评论 < remark feedback discussion reply annotate
discussion thread conversation < chat forum
message chat 消息 < dm text msg
channel room < conversation
email mail 邮件 < e_mail inbox gmail
notification alert < inbox unread ping
calendar event meeting appointment 日历 会议 < agenda
schedule cron recurring < nightly daily weekly hourly periodic timer
label tag < category categorize
milestone sprint iteration < cycle
repository 仓库 < project codebase
pull_request merge_request
commit revision < changeset
history log < past previous timeline activity audit
release version < changelog
snippet gist < paste
pipeline workflow ci flow < build automation
job run < build execution task
log output 日志 < stdout stderr console trace
error failure exception 错误 < fail crash broken break wrong bug
status state health < progress alive healthy
vulnerability security advisory cve < exploit insecure vulnerable
secret credential token password key
variable env environment_variable < var
config configuration settings < preference option setup
dependency depend < require blocker upstream
package library module < framework sdk dependency
documentation docs doc 文档 < manual guide reference help how_to tutorial
document page doc < article wiki
file document 文件 < attachment
directory folder dir 目录 < path
tree hierarchy structure < layout outline recursive nested
content text body 内容 < contents
detail info information metadata 详情 信息 < property attribute
image picture photo 图片 < img logo png jpg jpeg graphic
screenshot capture snapshot 截图 < screen screengrab
video recording 视频 < movie clip screencast
audio sound < voice speech music song
chart graph plot 图表 < diagram visualize visualization histogram
presentation deck slide < slideshow powerpoint pptx
spreadsheet sheet worksheet workbook < excel xlsx csv
template theme < boilerplate preset design
format style < bold italic color font appearance
database db < warehouse datastore
table collection dataset
row record entry item
column field property attribute
schema structure definition
sql query < select
metric measure statistic stats < kpi analytics
performance latency profile < slow speed fast duration
lineage upstream downstream < provenance
parent upstream < ancestor
child sub < downstream descendant nested subtask
url link hyperlink uri 链接 < address
web internet online webpage 网页 < google
webpage website page site 网页 < web_page url tab
browser < chrome firefox
tab window < page
dialog popup modal alert < prompt pop_up
network http request traffic < xhr
javascript js < script
kubernetes k8s kubectl < kube cluster
container pod
server host machine instance node < vm
application app < service
webhook hook callback
cache < cached
memory knowledge < remember recall memorize forget
observation fact
payment charge transaction < pay
invoice bill < receipt billing
refund < reimburse money_back
price cost 价格 < pricing fee
discount coupon < promo voucher
product item < sku goods merchandise
purchase checkout < buy
stock inventory
stock share ticker equity 股票
location place address site 地点 地址 < where near nearby
coordinate geocode latitude longitude
direction route 路线 < itinerary commute
weather forecast 天气 < temperature rain
time date 时间 < clock timezone
latest recent newest last < most_recent
paper article publication literature < study research
multiple batch bulk < several many
async background asynchronous
preview dry_run < simulate
artifact asset attachment
crawl scrape < spider
blame annotate < authorship
review < feedback critique look_over audit
reopen < re_open
archive < retire shelve
share invite < grant give_access
append add insert < prepend
clear reset < empty flush wipe
refresh reload sync < synchronize
translate translation < localize
transcribe transcript < caption subtitle
encrypt encode hash < cipher
monitor watch track < observe keep_an_eye
book reserve reservation booking
available availability free < busy
deadline due < overdue
deal opportunity
company business account < vendor
employee staff worker
phone sms call < telephone mobile
author creator owner < wrote
name title < rename called headline
description body summary
size < big large small bytes
limit quota usage < consumption
backup snapshot dump
default main primary < master
old stale outdated < expired obsolete unused
duplicate similar < same already
current active < now ongoing
draft pending < unpublished wip
test spec < unit_test
command shell terminal exec < bash cli
code source script < program
function method symbol < class
element selector locator < button
viewport window screen
key keyboard < shortcut hotkey keystroke
mouse cursor pointer
back previous < go_back
visible < displayed shown appear
deployment environment < production staging prod
manifest yaml
bucket storage < blob
example sample < demo
feed post article < blog news
`;

/** Short forms, and shell commands, with what they stand for. */
export const ABBREVIATIONS = `
pr:pull_request mr:merge_request repo:repository org:organization db:database dir:directory
env:environment var:variable config:configuration doc:documentation info:information msg:message
img:image app:application auth:authentication k8s:kubernetes js:javascript py:python ts:typescript
gh:github dep:dependency vuln:vulnerability pkg:package param:parameter stats:statistics
ns:namespace svc:service cmd:command txn:transaction ppt:powerpoint md:markdown vm:virtual_machine
mkdir:create_directory ls:list_directory rm:delete_file mv:move_file cp:copy_file cat:read_file
`;
