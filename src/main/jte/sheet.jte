@import jobeff.report.Human
@import jobeff.report.html.HtmlTable
@param HtmlTable sheet
@if(sheet.leftOut() > 0)
<p class="box warnings">This table holds only the first ${Human.count(sheet.rows().size())} of ${Human.count(sheet.rows().size() + sheet.leftOut(), "row")}, and the filter sees no others. For one user's, run the command again with --user; --format csv has them all.</p>
@endif
@if(!sheet.rows().isEmpty())
<div class="scroll"><table data-cut="${sheet.leftOut() > 0}">
<thead><tr>@for(HtmlTable.HtmlCell cell : sheet.headings())<th scope="col" class="${cell.style()}" title="${cell.hint()}" data-main="${cell.order().isEmpty() ? null : cell.order()}">${cell.text()}</th>@endfor</tr></thead>
<tbody>
@for(java.util.List<HtmlTable.HtmlCell> row : sheet.rows())
<tr>@for(HtmlTable.HtmlCell cell : row)<td class="${cell.style().isEmpty() ? null : cell.style()}" data-link="${cell.link()}" title="${cell.hint().isEmpty() ? null : cell.hint()}" data-order="${cell.order().isEmpty() ? null : cell.order()}">${cell.text()}</td>@endfor</tr>
@endfor
</tbody>
</table></div>
@endif
