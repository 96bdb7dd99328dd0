"""The clauses of a form, the variants of one clause, and the words and contracts of one variant."""

from collections.abc import Sequence
from functools import partial
from html import escape
from textwrap import shorten

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QLabel,
    QListWidget,
    QSplitter,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from klausel.portfolio.differences import differences
from klausel.portfolio.variants import Form, SharedFinding, Topic, Variant
from klausel_desktop import colours
from klausel_desktop.language import _, ngettext
from klausel_desktop.panels.pages import Page, quiet

_SUMMARISED = 40
"""The differing words of further variants are worked out when one is chosen."""


class VariantsPage(QWidget):
    member_chosen = Signal(object)
    decided = Signal(object, str, str)
    """The members of a variant, the kind of finding, and the verdict."""

    def __init__(self) -> None:
        super().__init__()
        self._forms: Sequence[Form] = ()
        self._variants: Sequence[Variant] = ()
        self.status = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.forms = QComboBox()
        self.forms.setAccessibleName(_("Form"))
        self.forms.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.topics = QTreeWidget()
        self.topics.setRootIsDecorated(False)
        self.topics.setHeaderLabels([_("Clause"), _("Wording")])
        self.topics.header().setStretchLastSection(False)
        self.topics.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.topics.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.variants = QListWidget()
        self.variants.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.wording = Page(_("Wording"))
        self.members = QListWidget()
        for long_list in (self.variants, self.members):
            long_list.setUniformItemSizes(True)
        self._arrange()
        self.forms.currentIndexChanged.connect(self._list_topics)
        self.topics.currentItemChanged.connect(self._list_variants)
        self.variants.currentRowChanged.connect(self._show_variant)
        for signal in (self.members.itemClicked, self.members.itemActivated):
            signal.connect(self._choose_member)

    def say(self, text: str) -> None:
        self.status.setText(text)

    def show_forms(self, forms: Sequence[Form], contracts: int) -> None:
        """Stays at the chosen clause and variant, so that a decision does not lose the reader's place."""
        form, topic, variant = self.forms.currentIndex(), self.topics.currentIndex().row(), self.variants.currentRow()
        self._forms = forms
        self.forms.blockSignals(True)
        self.forms.clear()
        for each in forms:
            self.forms.addItem(_("{count} contracts like {name}").format(count=len(each.names), name=each.names[0]))
        self.forms.setCurrentIndex(min(max(form, 0), len(forms) - 1))
        self.forms.blockSignals(False)
        self._list_topics()
        if item := self.topics.topLevelItem(topic):
            self.topics.setCurrentItem(item)
            self.variants.setCurrentRow(min(max(variant, 0), self.variants.count() - 1))
        alone = contracts - sum(len(each.names) for each in forms)
        remark = _("[…] stands for names and figures that change from contract to contract. They are not compared.")
        apart = ngettext(
            "{count} contract shares its form with no other.",
            "{count} contracts share their form with no other.",
            alone,
        )
        self.say(" ".join([remark] * bool(forms) + [apart.format(count=alone)] * bool(alone)))

    def _arrange(self) -> None:
        middle = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        middle.addWidget(_titled(_("V&ariants"), self.variants))
        middle.addWidget(self.wording)
        middle.setSizes([170, 400])
        columns = QSplitter(childrenCollapsible=False)
        columns.addWidget(_titled(_("For&m"), self.forms, self.topics))
        columns.addWidget(middle)
        columns.addWidget(_titled(_("C&ontracts"), self.members))
        columns.setSizes([470, 560, 230])
        self.topics.setAccessibleName(_("Clauses"))
        layout = QVBoxLayout(self)
        layout.addWidget(columns, 1)
        layout.addWidget(self.status)

    def _list_topics(self) -> None:
        self.topics.clear()
        if not self._forms:
            self._list_variants()
            return
        form = self._forms[self.forms.currentIndex()]
        for topic in form.topics:
            item = QTreeWidgetItem(self.topics, [f"⚠ {topic.label}" if topic.has_open_findings else topic.label])
            item.setText(1, _tally(topic, len(form.names)))
            if topic.identical == len(form.names):
                item.setForeground(1, colours.muted())
        if first := self.topics.topLevelItem(0):
            self.topics.setCurrentItem(first)

    def _list_variants(self) -> None:
        row = self.topics.currentIndex().row()
        self.variants.clear()
        self._variants = self._forms[self.forms.currentIndex()].topics[row].variants.unpack() if row >= 0 else ()
        self.variants.addItems([f"{len(v.members)}×   {self._summary(n)}" for n, v in enumerate(self._variants)])
        self.variants.setCurrentRow(0)

    def _summary(self, number: int) -> str:
        variant = self._variants[number]
        mark = "⚠ " if any(finding.still_open for finding in variant.findings) else ""
        if number == 0:
            return mark + _("the commonest wording")
        if number >= _SUMMARISED:
            return mark + _("another wording")
        changes = differences(self._variants[0].text, variant.text)
        forms = {"removed": _("without “{words}”"), "added": _("with “{words}”")}
        parts = (
            forms[change].format(words=shorten(text, 45, placeholder="…"))
            for change, text in changes
            if change in forms
        )
        return mark + ", ".join(parts)

    def _show_variant(self, row: int) -> None:
        self.members.clear()
        if not 0 <= row < len(self._variants):
            self.wording.present(str)
            return
        variant = self._variants[row]
        self.members.addItems([member.name for member in variant.members])
        self.wording.present(partial(self._compose, self._variants[0].text, variant))

    def _compose(self, usual: str, variant: Variant) -> str:
        styles = {
            "kept": "{}",
            "removed": f' <s style="color: {colours.severity("law").name()}">{{}}</s>',
            "added": f' <u style="color: {colours.inserted().name()}">{{}}</u>',
        }
        redline = "".join(
            styles[change].format(escape(text if change == "kept" else text.lstrip()))
            for change, text in differences(usual, variant.text)
        )
        return "".join(self._finding(variant, finding) for finding in variant.findings) + f"<p>{redline}</p>"

    def _finding(self, variant: Variant, finding: SharedFinding) -> str:
        tally = _("in {count} of {total} contracts, {open} undecided").format(
            count=finding.contracts, total=len(variant.members), open=finding.still_open
        )
        verdicts = {"accepted": _("Accept in all"), "dismissed": _("Dismiss in all"), "open": _("Reopen in all")}
        links = (
            self.wording.link(label, partial(self.decided.emit, variant.members, finding.kind, verdict))
            for verdict, label in verdicts.items()
        )
        return f"<p><b>{escape(finding.title)}</b> {quiet(tally)}<br>{' &nbsp;·&nbsp; '.join(links)}</p>"

    def _choose_member(self) -> None:
        self.member_chosen.emit(self._variants[self.variants.currentRow()].members[self.members.currentRow()])


def _tally(topic: Topic, contracts: int) -> str:
    present = topic.identical + topic.differing
    if 2 * present <= contracts:
        return _("only in {count}").format(count=present)
    parts = [_("{count} identical").format(count=topic.identical)]
    if topic.differing:
        parts.append(ngettext("{count} differs", "{count} differ", topic.differing).format(count=topic.differing))
    if present < contracts:
        parts.append(_("missing in {count}").format(count=contracts - present))
    return ", ".join(parts)


def _titled(title: str, *widgets: QWidget) -> QWidget:
    box, label = QWidget(), QLabel(title)
    label.setBuddy(widgets[0])
    layout = QVBoxLayout(box)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in (label, *widgets):
        layout.addWidget(widget)
    return box
