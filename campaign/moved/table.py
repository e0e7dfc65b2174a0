"""Where each released module and name has gone. `tests/released/names-*.txt` list what must stay importable."""

# Old module, new module.
MODULES = {
    "encounters.announce": "encounters.discord",
    "encounters.announce.deliver": "encounters.discord.deliver",
    "encounters.announce.discord": "encounters.discord.webhook_api",
    "encounters.exchange": "encounters.importers",
    "encounters.exchange.archive": "encounters.archive",
    "encounters.exchange.archive.checks": "encounters.archive.checks",
    "encounters.exchange.archive.contents": "encounters.archive.contents",
    "encounters.exchange.archive.read": "encounters.archive.read",
    "encounters.exchange.archive.write": "encounters.archive.write",
    "encounters.exchange.chat": "encounters.importers.chat",
    "encounters.exchange.demo": "encounters.demo",
    "encounters.exchange.exports": "encounters.exports.tables",
    "encounters.exchange.faq": "encounters.importers.faq",
    "encounters.exchange.listings": "encounters.exports.listings",
    "encounters.exchange.masters": "encounters.importers.masters",
    "encounters.exchange.reading": "encounters.importers.reading",
    "encounters.exchange.regions": "encounters.importers.regions",
    "encounters.exchange.result_rows": "encounters.importers.result_rows",
    "encounters.exchange.results": "encounters.importers.results",
    "encounters.exchange.territories": "encounters.importers.territories",
    "encounters.ledger.pending": "encounters.ledger.player_reports",
    "encounters.reports": "encounters.presenters",
    "encounters.reports.charts": "encounters.presenters.charts",
    "encounters.reports.consequences": "encounters.presenters.consequences",
    "encounters.reports.moment": "encounters.presenters.moment",
    "encounters.reports.news": "encounters.presenters.news",
    "encounters.reports.paints": "encounters.presenters.paints",
    "encounters.reports.queue": "encounters.presenters.waiting_games",
    "encounters.reports.receipts": "encounters.presenters.receipts",
    "encounters.reports.search": "encounters.presenters.search",
    "encounters.reports.sentence": "encounters.presenters.sentence",
    "encounters.reports.standings": "encounters.presenters.standings",
    "encounters.reports.tenures": "encounters.presenters.tenures",
    "encounters.sheet": "encounters.game_sheet",
    "encounters.sheet.keeping": "encounters.game_sheet.storage",
    "encounters.sheet.rules": "encounters.game_sheet.rules",
    "encounters.sheet.rules.buffs": "encounters.game_sheet.rules.buffs",
    "encounters.sheet.rules.clock": "encounters.game_sheet.rules.clock",
    "encounters.sheet.rules.figures": "encounters.game_sheet.rules.figures",
    "encounters.sheet.rules.fold": "encounters.game_sheet.rules.fold",
    "encounters.sheet.rules.table": "encounters.game_sheet.rules.table",
    "territories.maps.sheet": "territories.maps.document",
}

# By the module as it was released: each old name, and the full path of what it is now.
NAMES = {
    "campaign.access": {
        "Footing": "campaign.access.Access",
        "footing": "campaign.access.access_of",
        "organising": "campaign.access.organiser_required",
        "owning": "campaign.access.owner_required",
        "playing": "campaign.access.member_required",
        "reading": "campaign.access.reader_required",
    },
    "campaign.source": {
        "Problem": "campaign.source.FileProblem",
        "Problems": "campaign.source.FileProblems",
    },
    "campaign.tabular.layout": {
        "GUARDED": "campaign.tabular.separated.GUARDED",
    },
    "campaign.tabular.workbook": {
        "ODS_REPEATS": "campaign.moved.workbooks.ODS_REPEATS",
        "ODS_TAG": "campaign.moved.workbooks.ODS_TAG",
        "XLSX_CELL": "campaign.moved.workbooks.XLSX_CELL",
        "sheets": "campaign.moved.workbooks.sheets",
    },
    "campaign.templatetags.campaign_tags": {
        "in_full": "campaign.moved.template_tags.in_full",
        "map_picture": "campaign.moved.template_tags.map_picture",
        "page": "campaign.moved.template_tags.page",
    },
    "territories.geometry.svg_tree": {
        "GEOMETRY": "territories.geometry.svg_shapes.GEOMETRY",
        "NAMESPACE_ENTITY": "territories.geometry.svg_parse.NAMESPACE_ENTITY",
        "UNDISPLAYED": "territories.geometry.svg_style.UNDISPLAYED",
    },
    "territories.maps.sheet": {
        "Sheet": "territories.maps.document.PaintedMap",
    },
    "encounters.exchange.archive.contents": {
        "Table": "encounters.archive.contents.ArchivedModel",
    },
    "encounters.exchange.chat": {
        "DAYS_AGO": "campaign.date_words.DAYS_AGO",
        "DISCORD": "encounters.importers.chat_headers.DISCORD",
        "EDITED": "encounters.importers.chat_marks.EDITED",
        "HEADING_WORDS": "encounters.importers.heading_words.HEADING_WORDS",
        "STRUCK_OUT": "encounters.importers.chat_marks.STRUCK_OUT",
    },
    "encounters.exchange.results": {
        "HEADERS_OF_A_TABLE": "encounters.importers.result_table.HEADERS_OF_A_TABLE",
    },
    "encounters.ledger.lapses": {
        "Lapsed": "encounters.ledger.lapses.LapsedStake",
    },
    "encounters.ledger.state": {
        "records_before": "encounters.ledger.state.totals_before",
        "records_in": "encounters.ledger.state.totals_in",
    },
    "encounters.models.entries": {
        "WaitingGame": "encounters.models.waiting.WaitingGame",
    },
    "encounters.presenters.receipts": {
        "CAUSES": "encounters.presenters.entry_words.CAUSES",
        "decree_sentence": "encounters.presenters.entry_words.decree_sentence",
        "entry_in_words": "encounters.presenters.entry_words.entry_in_words",
    },
    "encounters.presenters.tenures": {
        "Honour": "encounters.presenters.honours.Honour",
        "honours": "encounters.presenters.honours.honours",
    },
    "encounters.reports.consequences": {
        "digest": "campaign.digests.digest",
    },
    "encounters.reports.paints": {
        "sheet": "encounters.presenters.paints.paint_map",
    },
    "encounters.reports.queue": {
        "Queued": "encounters.presenters.waiting_games.WaitingStatus",
        "queue": "encounters.presenters.waiting_games.waiting_statuses",
    },
    "encounters.reports.receipts": {
        "CAUSES": "encounters.presenters.entry_words.CAUSES",
        "warnings": "encounters.presenters.name_warnings.warnings",
    },
    "encounters.reports.tenures": {
        "Honour": "encounters.presenters.honours.Honour",
        "honours": "encounters.presenters.honours.honours",
    },
    "encounters.rules.control": {
        "Record": "encounters.rules.control.Totals",
        "records_of": "encounters.rules.control.totals_of",
    },
    "encounters.rules.legality": {
        "Problem": "encounters.rules.legality.Illegality",
        "problems": "encounters.rules.legality.illegalities",
    },
}
