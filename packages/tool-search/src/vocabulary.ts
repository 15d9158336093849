// A general, model-written vocabulary of software and APIs. A line is a group of words that can
// stand for one another; words after `<` lead to the group but are not led to. `_` joins a phrase.

/** What tools do. These say little until there is something to do it to. */
export const ACTIONS = `
get read fetch retrieve view show describe getter < see look display inspect check load obtain pull_up look_at give tell print examine grab access open
list enumerate < show browse see display overview
search find query lookup searcher < look_up look_for locate seek discover hunt grep filter
create add new insert < make open file start post register generate set_up setup build spin_up provision establish compose draft raise submit put attach record log write book
update edit modify change set patch < alter adjust amend revise rename fix correct tweak configure rewrite replace reword overwrite switch mark write manage
delete remove erase destroy drop < discard purge trash wipe get_rid clear forget tear_down take_down clean_up throw_away eliminate
send post publish < deliver dispatch notify tell announce share submit transmit
run execute trigger invoke exec < start launch kick_off fire call perform evaluate play begin
stop cancel abort terminate kill < halt end interrupt quit shut_down pause
save store write persist < keep remember export record
`;

export const SYNONYMS = `
retry rerun < re_run again restart redo repeat
close resolve < finish complete shut dismiss done
enable activate toggle < turn_on switch_on
disable deactivate toggle < turn_off switch_off mute
copy duplicate clone < replicate fork
move relocate transfer < rename migrate
merge combine < join land squash integrate
approve accept < sign_off lgtm authorize confirm
reject decline deny < refuse
dismiss ignore < silence snooze mute
assign assignee < delegate hand_over allocate owner
subscribe subscription watch follow
undo revert rollback restore < roll_back recover
validate verify check lint < assert test ensure confirm valid
compare diff difference < comparison delta versus change
download export < save fetch
upload import attach
install deploy < ship roll_out
upgrade update < bump
scale replica < resize
resize size dimension < bigger smaller width height shrink enlarge
navigate visit < go_to go browse open
click press tap < hit push
type input fill enter
select choose pick < dropdown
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
user person member account < someone somebody colleague teammate employee staff everyone
whoami self current_user authenticated < myself who_am_i logged_in signed_in my_account my_profile identity
member collaborator contributor participant < belong
team group < squad
organization org < company workspace tenant
customer client contact < buyer lead
permission role access privilege < right acl
issue ticket bug < problem defect task story incident
task todo < to_do chore reminder
comment note < remark feedback discussion reply annotate
discussion thread conversation < chat forum
message chat < dm text msg
channel room < conversation
email mail < e_mail inbox gmail
notification alert < inbox unread ping
calendar event meeting appointment < agenda
schedule cron recurring < nightly daily weekly hourly periodic timer
label tag < category categorize
milestone sprint iteration < cycle
repository repo < project codebase
pull_request merge_request pr mr
commit revision < changeset
history log < past previous timeline activity audit
release version < changelog
snippet gist < paste
pipeline workflow ci flow < build automation
job run < build execution task
log output < stdout stderr console trace
error failure exception < fail crash broken break wrong bug
status state health < progress alive healthy
vulnerability security advisory cve < exploit insecure vulnerable
secret credential token password key
variable env environment_variable < var
config configuration settings < preference option setup
dependency depend < require blocker upstream
package library module < framework sdk dependency
documentation docs doc < manual guide reference help how_to tutorial
document page doc < article wiki
file document < attachment
directory folder dir < path
tree hierarchy structure < layout outline recursive nested
content text body < contents
detail info information metadata < property attribute
image picture photo < img logo png jpg jpeg graphic
screenshot capture snapshot < screen screengrab
video recording < movie clip screencast
audio sound < voice speech music song
chart graph plot < diagram visualize visualization histogram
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
url link hyperlink uri < address
web internet online < google
webpage website page site < web_page url
browser < chrome firefox
tab window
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
price cost < pricing fee
discount coupon < promo voucher
product item < sku goods merchandise
order purchase < buy
stock inventory
stock share ticker equity
location place address site < where near nearby
coordinate geocode latitude longitude
direction route < itinerary commute
weather forecast < temperature rain
time date < clock timezone
latest recent newest last < most_recent
paper article publication literature < study research
multiple batch bulk < several many
async background asynchronous
preview dry_run < simulate
artifact asset attachment
`;
