//! The modifiers that a side has: those of the rules that it switches on, and its one-off ones.

use crate::setting::View;
use crate::text::path::Name;
use crate::text::words::heading;

#[derive(Debug)]
pub(crate) struct HeldModifier {
    pub(crate) label: Name,
    pub(crate) vp: i32,
}

impl HeldModifier {
    pub(crate) fn all_of(house: &View, rules: &View) -> Vec<Self> {
        let (declared, one_off) = (rules.table("modifiers"), house.table("modifiers"));
        let switched_on = declared.entries().filter(|(key, _)| house.get(key));
        switched_on.chain(one_off.entries()).map(|(key, table)| Self::read(key, &table)).collect()
    }

    pub(crate) fn total(modifiers: &[Self]) -> i32 {
        modifiers.iter().map(|modifier| modifier.vp).sum()
    }

    pub(crate) fn read(key: &str, table: &View) -> Self {
        let label = table.optional("label").unwrap_or_else(|| heading(key).into());
        Self { label, vp: table.get("vp") }
    }
}
