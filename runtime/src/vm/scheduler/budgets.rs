//! Shares fuel out among the actors of a tick.
//!
//! An actor draws on the VM's fuel, on its package's and on its own. The first two are shared, so they can run out in
//! the turn of an actor that has done nothing wrong. That turn ends on credit, and those after it come first next time.

use crate::names::Names;
use crate::package::NameId;
use crate::vm::exec::Machine;
use crate::vm::options::Setup;

/// State code gets at least this much credit to reach a place where it can pause, however small its budget is.
const LEAST_CREDIT_TO_PAUSE: u64 = 10_000;

/// Fuel that several actors share.
#[derive(Clone, Copy, Debug)]
struct Account {
    left: u64,
    /// What it last got, which is also how far it can be overdrawn.
    granted: u64,
    /// The serial of the actor in whose turn it ran out, in the last tick and in this one. Zero if it lasted.
    last_spender: u32,
    spender: u32,
}

impl Account {
    fn new(steps: u64) -> Account {
        Account { left: steps, granted: steps, last_spender: 0, spender: 0 }
    }

    fn open(&mut self, left: u64) {
        self.left = left;
        // With nothing to spend, the same actors are still next.
        if left > 0 {
            self.last_spender = std::mem::take(&mut self.spender);
        }
    }

    /// Gives whether this has emptied it.
    fn charge(&mut self, steps: u64, serial: u32) -> bool {
        let is_emptied = (1..=steps).contains(&self.left);
        self.left = self.left.saturating_sub(steps);
        if is_emptied {
            self.spender = serial;
        }
        is_emptied
    }
}

/// An actor, as the budgets know it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Payer {
    pub serial: u32,
    /// The index of its package's account.
    package: Option<usize>,
}

/// What some code has done to the shared accounts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bill {
    pub has_overdrawn_vm: bool,
    pub emptied_package: Option<NameId>,
}

#[derive(Clone, Debug)]
pub(in crate::vm) struct Budgets {
    /// Between ticks, what is left of this one is the machine's fuel.
    vm: Option<Account>,
    packages: Vec<(NameId, Account)>,
    for_each_actor: Option<u64>,
    /// Whether the VM's own fuel is a hard limit, with no credit and no pause.
    is_strict: bool,
}

impl Budgets {
    pub fn new(setup: &Setup, names: &Names) -> Budgets {
        let account = |(name, steps): &(String, u64)| Some((names.find(name)?, Account::new(*steps)));
        Budgets {
            vm: setup.fuel.map(Account::new),
            packages: setup.package_fuel.iter().filter_map(account).collect(),
            for_each_actor: setup.actor_fuel,
            is_strict: setup.stops_at_first_error,
        }
    }

    /// Goes on from the budgets of the VM that a load replaces.
    pub fn carry_over(&mut self, old: &Budgets) {
        self.vm = old.vm;
        if self.packages.len() == old.packages.len() {
            for ((_, account), (_, old)) in self.packages.iter_mut().zip(&old.packages) {
                *account = *old;
            }
        }
    }

    /// Notes that the host has set the VM's fuel.
    pub fn grant(&mut self, steps: u64) {
        if let Some(account) = &mut self.vm {
            account.granted = steps;
        }
    }

    pub(super) fn open_tick(&mut self, machine: &Machine) {
        if let Some(account) = &mut self.vm {
            account.open(machine.fuel());
        }
        for (_, account) in &mut self.packages {
            account.open(account.granted);
        }
    }

    /// The index is that of the actor's record.
    pub(super) fn payer(&self, machine: &Machine, index: usize) -> Payer {
        let record = machine.parts().world.record(index);
        let package = machine.schema().package[record.object.get(machine.heap()).class()].package;
        Payer {
            serial: record.serial.unwrap_or_default(),
            package: self.packages.iter().position(|&(name, _)| name == package),
        }
    }

    /// Those on which its code can pause, or go on credit.
    fn accounts(&self, payer: Payer) -> impl Iterator<Item = &Account> {
        self.vm.iter().filter(|_| !self.is_strict).chain(payer.package.map(|index| &self.packages[index].1))
    }

    /// Whether it had its turn in the last tick, and others who share its fuel may have missed theirs.
    pub(super) fn goes_last(&self, payer: Payer) -> bool {
        self.accounts(payer).any(|account| payer.serial <= account.last_spender)
    }

    pub(super) fn can_pay(&self, payer: Payer) -> bool {
        self.accounts(payer).all(|account| account.left > 0)
    }

    pub(super) fn is_vm_empty(&self) -> bool {
        self.vm.is_some_and(|account| account.left == 0)
    }

    /// Runs one part of an actor's turn on the fuel that it may have.
    pub(super) fn meter<T>(
        &mut self,
        machine: &mut Machine,
        payer: Payer,
        can_pause: bool,
        run: impl FnOnce(&mut Machine) -> T,
    ) -> (T, Bill) {
        let (allowance, limit) = self.limits(payer, can_pause);
        machine.set_fuel(limit, if allowance < limit { limit - allowance + 1 } else { 0 });
        let outcome = run(machine);
        let steps = limit - machine.fuel();

        let mut bill = Bill::default();
        if let Some(account) = &mut self.vm {
            bill.has_overdrawn_vm = account.charge(steps, payer.serial) && !self.is_strict;
        }
        if let Some((name, account)) = payer.package.map(|index| &mut self.packages[index]) {
            bill.emptied_package = account.charge(steps, payer.serial).then_some(*name);
        }
        machine.set_fuel(self.vm.map_or(u64::MAX, |account| account.left), 0);
        (outcome, bill)
    }

    /// The steps after which code pauses if it can, and those after which it fails.
    fn limits(&self, payer: Payer, can_pause: bool) -> (u64, u64) {
        let least_credit = if can_pause { LEAST_CREDIT_TO_PAUSE } else { 0 };
        let shared = self.accounts(payer).map(|account| (account.left, account.granted));
        let own = self.for_each_actor.map(|steps| (steps, if can_pause { steps } else { 0 }));
        let mut allowance = u64::MAX;
        let mut limit = self.vm.filter(|_| self.is_strict).map_or(u64::MAX, |account| account.left);
        for (left, credit) in shared.chain(own) {
            allowance = allowance.min(left);
            limit = limit.min(left.saturating_add(credit.max(least_credit)));
        }
        (allowance, limit)
    }
}
